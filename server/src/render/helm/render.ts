import { dirname, relative, resolve } from 'node:path';
import { at, listAt } from '../../data';
import { servedApis } from '../../kubernetes/api/served';
import { DEFAULT_VERSION, parseVersion } from '../../kubernetes/version';
import type { Fact, Rendering, RenderRequest, Skip } from '../../model/build';
import type { Files } from '../../model/files';
import type { Place } from '../../model/place';
import { fileUri, folderOf, pathOf } from '../../model/uris';
import { listed } from '../../model/wording';
import { placeOf } from '../../provenance/written';
import { firstOutsideIn, skipForOutside } from '../outside';
import { explain, FROM_A_YAML_PARSER } from '../run';
import { withTexts } from '../sources';
import type { Stage } from '../staging';
import { runOnFiles } from '../cached-run';
import { UNFETCHED } from './cache';
import type { Dependency } from './chart';
import { entryOf } from './listed-entry';
import { deniedDependency, suppliesFor } from './dependencies';
import { valuesFacts } from './facts';
import { blanksInOutput, mayLackLayer, NOT_YAML, placeOfFault, placeOfLine, stopOf } from './failure';
import { helmIgnore } from './helmignore';
import { templatesNeeding } from './needing';
import { valuesReadBy } from './nil-values';
import { flagsFor } from './parameters';
import { ChartProvenance } from './provenance';
import { DEFAULT_RELEASE, ReleaseView, type Release } from './release-view';
import type { RunHelm } from './values/schema-check';

/** Helm stops at the first template that wants something of a missing dependency, so each round finds only some. */
const MOST_ROUNDS = 8;
/** Published charts ask for these once their values enable a route or a monitor, and else fail or write an old version. */
const COMMON_APIS = Object.entries({
  'gateway.networking.k8s.io/v1': ['HTTPRoute', 'GRPCRoute', 'Gateway'],
  'monitoring.coreos.com/v1': ['ServiceMonitor', 'PodMonitor', 'PrometheusRule'],
}).flatMap(([version, kinds]) => [version, ...kinds.map((kind) => `${version}/${kind}`)]);

export async function renderRelease(release: Release, request: RenderRequest): Promise<Rendering> {
  const { files } = request;
  const outside = release.values.find((path) => files.isOutside(fileUri(path)));
  if (outside) return skipForOutside(nameIn(release, outside));
  const absent = release.values.filter((path) => !files.exists(fileUri(path)));
  if (absent.length > 0) return withoutValues(files, release, absent);
  const { entry, values, controlled } = release;
  const view = new ReleaseView(files, release);
  const { mounts, folders, fetched, missing, missingBelow, texts } = await suppliesFor(files, folderOf(entry));
  for (const chart of [folderOf(entry), ...folders]) {
    const path = firstOutsideIn(files, pathOf(chart), helmIgnore(files, chart));
    if (path) return skipForOutside(nameIn(release, path));
  }
  const denied = deniedDependency(files, folderOf(entry), missing);
  if (denied) return denied;
  const lacking = [...missing, ...missingBelow].filter((dependency) => isEnabled(dependency, view));
  const needed = [folderOf(entry), ...(controlled ? [] : values.map(fileUri))];
  // Values from a declaration never touch the disk.
  const input = controlled && files.text(fileUri(values[0]!));
  // A downloaded chart is run from beside its declaration, as are its values.
  const folder = dirname(controlled?.archive ? values[0]! : pathOf(entry));
  let stderr = '';
  const { archive } = controlled ?? {};
  const customApis = archive || fetched.length > 0 ? COMMON_APIS : [];
  const without = async (templates: readonly string[]): Promise<Rendering> => {
    const given = withTexts(files, [...texts, ...templates.map((uri) => [uri, ''] as const)]);
    const run = { files: given, needed: [...needed, ...folders], mounts, archive, input, folder };
    const runHelm: RunHelm = (more) =>
      runOnFiles(
        {
          ...run,
          tool: 'helm',
          args: (pathTo) => [...argumentsFor(release, request.release, pathTo, customApis), ...more],
        },
        request,
      );
    // If the run that checks the schemas succeeds, it is the render too.
    let strict: ReturnType<RunHelm> | undefined;
    const checking = valuesFacts(view, (more) => (strict = runHelm(more)), { fetched, lacking });
    const reusing: RunHelm = async (more) => {
      const result = strict && more.length === 0 ? await strict : undefined;
      const final = result && 'text' in result ? result : await runHelm(more);
      stderr = final && 'stderr' in final ? final.stderr : '';
      return final;
    };
    const [rendering, facts] = await Promise.all([renderWith(view, reusing, lacking), checking]);
    const failedOn = 'failure' in rendering ? valuesReadBy(stopOf(view, stderr)?.expression ?? '') : [];
    const told = (fact: Fact): Fact =>
      fact.name === 'releaseValues' ? { ...fact, data: { ...fact.data, failedOn } } : fact;
    return { ...rendering, facts: facts.map(told) };
  };
  const whole = await without([]);
  if (lacking.length === 0) return whole;
  let [rendering, leftOut] = [whole, [] as string[]];
  for (let round = 0; round < MOST_ROUNDS && !('text' in rendering); round++) {
    const more = templatesNeeding(view, [folderOf(entry), ...folders], lacking, stderr);
    if (more.every((uri) => leftOut.includes(uri))) break;
    leftOut = [...leftOut, ...more];
    rendering = await without(leftOut);
  }
  return withoutDependencies('text' in rendering && rendering.text.trim() ? rendering : whole, lacking);
}

function isEnabled({ conditions, parent }: Dependency, view: ReleaseView): boolean {
  if (parent && !isEnabled(parent, view)) return false;
  const [entry] = conditions.flatMap((path) => view.entriesAt(view.root, path.split('.')));
  return !entry || at(entry.object.data, ...entry.path) !== false;
}

function argumentsFor(
  { entry, values, name, namespace, controlled, parameters }: Release,
  version: string,
  pathTo: Stage['pathTo'],
  customApis: readonly string[],
): string[] {
  const { kubeVersion = version, apiVersions = [], skipsCrds, wholeNumbers = [] } = controlled ?? {};
  const apis =
    apiVersions.length > 0 ? apiVersions : [...servedApis(parseVersion(version) ?? DEFAULT_VERSION), ...customApis];
  return [
    'template',
    name ?? DEFAULT_RELEASE,
    controlled?.archive ?? pathTo(pathOf(folderOf(entry))),
    ...(controlled?.runsTests ? [] : ['--skip-tests']),
    ...(controlled?.skipsHooks ? ['--no-hooks'] : []),
    // A values schema can refer to URLs, which helm would download.
    '--skip-schema-validation',
    `--kube-version=${kubeVersion}`,
    `--api-versions=${apis.join(',')}`,
    ...(namespace ? [`--namespace=${namespace}`] : []),
    // Helm reads this flag as a line of CSV.
    ...(controlled
      ? [
          `--include-crds=${!skipsCrds}`,
          '--values=-',
          ...wholeNumbers.map((each) => `--set=${each}`),
          ...(controlled.flags ?? []),
        ]
      : values.map((file) => `--values="${pathTo(file).replaceAll('"', '""')}"`)),
    ...flagsFor(parameters),
  ];
}

async function renderWith(view: ReleaseView, runHelm: RunHelm, lacking: readonly Dependency[]): Promise<Rendering> {
  const result = await runHelm([]);
  if (!result) return { skipped: 'helm is not on the PATH. Install helm 3.16 or later', cause: 'tool' };
  if ('skipped' in result) return result;
  const unknownKeys = lacking.map(({ key }) => key);
  if ('text' in result) return { text: result.text, provenance: new ChartProvenance(view, result.text, unknownKeys) };
  const { stderr } = result;
  if (stderr.includes('unknown flag: --skip-schema-validation'))
    return { skipped: 'it needs helm 3.16 or later. Upgrade helm', cause: 'tool' };
  // Only with this flag does helm show output that is not YAML.
  const again = NOT_YAML.test(stderr) ? await runHelm(['--debug']) : undefined;
  const output = again && 'stdout' in again ? again.stdout : '';
  const blanks = blanksInOutput(view, stderr, output);
  const filled = blanks.length > 0 ? await runHelm(blanks.map((key) => `--set-string=${key}=x`)) : undefined;
  if (filled && ('text' in filled || ('stderr' in filled && firstLine(filled.stderr) !== firstLine(stderr)))) {
    const them = blanks.length > 1 ? 'them' : 'it';
    return {
      skipped: `the chart's defaults leave ${listed(blanks)} blank, and its output is not YAML without ${them}. Set ${them} under helm in .leadline.yaml`,
      isToolError: true,
    };
  }
  const place = placeOfFault(view, stderr, output);
  const reason = explain('helm', stderr, dirname(pathOf(view.release.entry)));
  if (place && mayLackLayer(view, stderr)) {
    return {
      skipped: `${reason}. If the release takes several values files, list them in .leadline.yaml`,
      isToolError: true,
    };
  }
  return place
    ? { failure: reason, place, isInvalidYaml: FROM_A_YAML_PARSER.test(stderr) }
    : { skipped: reason, isToolError: true };
}

const firstLine = (stderr: string): string | undefined => /^Error: .*/m.exec(stderr)?.[0];

/** Its templates may want the helpers and the defaults of those that are missing. */
function withoutDependencies(rendering: Rendering, lacking: readonly Dependency[]): Rendering {
  const names = [...new Set(lacking.map(({ name }) => name))];
  const lack = `its ${names.length > 1 ? 'dependencies' : 'dependency'} ${listed(names)} ${names.length > 1 ? 'are' : 'is'}`;
  const isRemote = lacking.some(({ repository }) => /^(?!file:)./.test(repository));
  const skip: Skip = isRemote
    ? { skipped: `${lack} ${UNFETCHED}`, cause: 'unfetched' }
    : { skipped: `${lack} missing in charts/. Run "helm dependency build"` };
  if ('text' in rendering) return { ...rendering, omission: skip, delivery: { isComplete: false } };
  const isOwnFault =
    'failure' in rendering && /parse error at|cannot load|failed to parse|validation: /.test(rendering.failure);
  return isOwnFault || ('skipped' in rendering && !rendering.isToolError)
    ? rendering
    : { ...skip, facts: rendering.facts };
}

function nameIn({ configuredIn, entry }: Release, path: string): string {
  return relative(dirname(pathOf(configuredIn ?? entry)), path).replaceAll('\\', '/') || '.';
}

function withoutValues(files: Files, release: Release, absent: string[]): Rendering {
  const missing = absent.find((path) => !files.git.isIgnored(path));
  if (!missing) return { skipped: `${nameIn(release, absent[0]!)} is not there, and git ignores it` };
  const place = placeInConfiguration(files, release, missing) ?? placeOfLine(files, release.entry, 1);
  return { failure: `The values file ${nameIn(release, missing)} does not exist`, place };
}

function placeInConfiguration(files: Files, release: Release, file: string): Place | undefined {
  const entry = entryOf(files, release);
  if (!entry) return undefined;
  const { object, path } = entry;
  const position = listAt(object.data, ...path, 'values').findIndex(
    (written) => fileUri(resolve(pathOf(object.origin.folder), String(written))) === fileUri(file),
  );
  return position < 0 ? undefined : placeOf({ object, path: [...path, 'values', position] });
}
