// What was checked and what was not, for a run or for one open file.
import { apiOf } from '../kubernetes/api/served';
import { formatVersion } from '../kubernetes/version';
import { skipIn, type Build, type Skip } from '../model/build';
import { UNFETCHED } from '../render/helm/cache';
import { stableIdOf } from './stable-ids';
import { counted, listed } from '../model/wording';
import { countObjects, shortfallSentences, type ObjectCounts } from './object-counts';
import { secretsOf } from './secrets';
import type { Workspace } from './workspace';

export interface BuildState {
  /** The same in every revision and on every machine. */
  id: string;
  label: string;
  entry: string;
  state: 'rendered' | 'partial' | 'skipped' | 'failed';
  reason?: string;
  /** `unlisted` is for a values file that is rendered only when it is named. */
  cause?: Skip['cause'] | 'unlisted';
}

export interface Coverage extends ObjectCounts {
  builds: BuildState[];
  /** Several if folders are configured differently. */
  kubernetesVersions: string[];
}

const MOST_REASONS = 5;

/** @param unrendered Why a build has no render. */
export function coverageOf(
  workspace: Workspace,
  uris: readonly string[],
  builds: readonly Build[],
  unrendered = 'it has not been rendered yet. Wait a moment',
): Coverage {
  const { files, engine, settings } = workspace;
  // Without a configured version, the answer is the same for all files.
  const samples = new Map(uris.map((uri) => [settings.for(workspace.configuredAs(uri)).version, files.get(uri)]));
  const versions = [...samples.values()].flatMap((file) => (file ? engine.query(file.reading, (c) => c.version) : []));
  return {
    ...countObjects(workspace, uris, builds),
    builds: builds.map((build) => stateOf(workspace, build, unrendered)),
    kubernetesVersions: [...new Set(versions)].sort((a, b) => a - b).map(formatVersion),
  };
}

function stateOf(workspace: Workspace, build: Build, unrendered: string): BuildState {
  const { label, entry } = build;
  const id = stableIdOf(workspace.view, build);
  const { rendering = { skipped: unrendered } } = workspace.renders.latest(build.id) ?? {};
  if ('failure' in rendering) return { id, label, entry, state: 'failed', reason: 'the build fails' };
  const unfilled = 'text' in rendering && rendering.unfilled;
  const skip = skipIn(rendering) ?? (unfilled ? ({ skipped: unfilled, cause: 'elsewhere' } as const) : undefined);
  if (!skip) return { id, label, entry, state: 'rendered' };
  const reason = skip.cause ? skip.skipped : secretsOf(workspace).redactReason(build, skip.skipped);
  return { id, label, entry, state: skip === rendering ? 'skipped' : 'partial', reason, cause: skip.cause };
}

/** Such as `12 objects and 2 deployments`. */
export function whatWasChecked({ checkedInFull, builds }: Coverage): string {
  const rendered = builds.filter(({ state }) => state === 'rendered' || state === 'partial').length;
  const { length: partial } = builds.filter(({ state }) => state === 'partial');
  const inPart = partial === 0 ? '' : partial === rendered ? ' in part' : ` (${partial} in part)`;
  return `${counted(checkedInFull, 'object')}${rendered > 0 ? `, with ${counted(rendered, 'build')} rendered${inPart}` : ''}`;
}

/** The reasons for the other causes say what to do. */
export function needsOwnRender({ state, cause }: BuildState): boolean {
  return (state === 'skipped' || state === 'partial') && (cause === undefined || cause === 'elsewhere');
}

/** One sentence for each reason why builds were not rendered. */
export function buildGaps(builds: readonly BuildState[]): string[] {
  const labels = new Map<string, string[]>();
  for (const { label, state, reason, cause } of builds) {
    if (state === 'rendered') continue;
    const advice = state === 'failed' ? '. Fix the finding that says why' : '';
    const why = cause === 'unfetched' ? `a chart or another remote source is ${UNFETCHED}` : `${reason}${advice}`;
    labels.set(why, [...(labels.get(why) ?? []), state === 'partial' ? `part of ${label}` : label]);
  }
  const reasons = [...labels].sort(([, a], [, b]) => b.length - a.length);
  const rest = reasons
    .splice(reasons.length > MOST_REASONS + 1 ? MOST_REASONS : Infinity)
    .flatMap(([, names]) => names);
  if (rest.length > 0) reasons.push(['other reasons. Run "leadline check --format json" to see them', rest]);
  return reasons.map(
    ([why, names]) => `Did not render ${counted(names.length, 'build')} (${listed([...new Set(names)])}): ${why}.`,
  );
}

/** One sentence for each gap. */
export function whatWasNot(coverage: Coverage): string[] {
  const kindsOf = (isRemoved: boolean): string[] =>
    coverage.skipped
      .filter(({ apiVersion, kind }) => (apiOf(apiVersion, kind)?.removedIn !== undefined) === isRemoved)
      .map(({ kind, count }) => `${count} ${kind}`);
  const [kinds, removed] = [kindsOf(false), kindsOf(true)];
  return [
    ...buildGaps(coverage.builds),
    ...(kinds.length > 0
      ? [
          `Did not check the fields of ${listed(kinds)}: no definition was found. Run "leadline fetch", or list the files with their CRDs under "crds" in .leadline.yaml.`,
        ]
      : []),
    ...(removed.length > 0
      ? [
          `Did not check the fields of ${listed(removed)}: Kubernetes has removed that apiVersion. Move to a current one.`,
        ]
      : []),
    ...shortfallSentences(coverage),
  ];
}
