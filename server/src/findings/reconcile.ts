import type { Span } from '../data';
import type { SourceFile } from '../files/source-file';
import { skipIn, type Build, type Skip } from '../model/build';
import type { Files } from '../model/files';
import type { Finding, OfferedFix } from '../model/finding';
import { isRenderedTemplate } from '../render/helm/chart-template';
import { buildRule, limitRule, renderRule, syntaxRule } from '../engine/rules';
import { listed, RENDER_YOURSELF } from '../model/wording';
import { firstKeyLine, notice } from './place-report';
import type { Projected } from './projected';
import type { Rendered } from './rendered';
import { standing, type BuildReaders } from './standing';
import { isSameFault } from '../model/finding';
import { defineMessages, joined } from '../model/message';

const say = defineMessages({
  skipped: 'Leadline did not render {builds}: {reason}.',
  partlySkipped: 'Leadline did not render all of {builds}: {reason}.',
  renderYourself: RENDER_YOURSELF,
  failed: '{failure}.',
  invalidYaml: '{failure}.',
});

interface Sighting {
  finding: Finding;
  builds: Build[];
}

/** What the workspace knows beyond the renders of one file. */
export interface Surroundings extends BuildReaders {
  files(): Files;
  /** Whether a finding of a template shows once its branch is switched on. */
  failsWhenOn(file: SourceFile, finding: Finding): boolean;
  /** Whether to hold findings back until these builds have their first render. */
  awaits(builds: readonly Build[], findings: readonly Finding[]): boolean;
}

/** No render can mend it. A template's actions can, so there it takes a document that has none. */
export function isSlip(file: SourceFile, { rule, start }: Finding, isTemplate: boolean): boolean {
  if (!rule.id.startsWith('manifest/')) return false;
  return !isTemplate || rule === limitRule || !file.objectsAt(start).some(({ piece }) => piece.text.includes('{{'));
}

/** A file's own findings and those of the renders that read it, each fault once and with the renders' names. */
export function* reconcile(
  file: SourceFile,
  own: Iterable<Finding>,
  builds: readonly Build[],
  renders: readonly Rendered[],
  surroundings: Surroundings,
): Generator<Finding> {
  const { uri } = file.reading.origin;
  const sightings = sightingsOn(uri, renders, surroundings);
  const unconfirmed: Finding[] = [];
  for (const finding of own) {
    const twins = twinsOf(finding, [...sightings], uri);
    for (const twin of twins) sightings.delete(twin);
    if (twins[0])
      yield confirmed(
        finding,
        twins[0].finding,
        twins.flatMap(({ builds }) => builds),
        uri,
      );
    else unconfirmed.push(finding);
  }
  if (unconfirmed.length > 0) yield* uncontradicted(file, unconfirmed, builds, renders, surroundings);
  yield* [...sightings].map(withBuilds);
  yield* skips(file, renders);
  yield* failures(uri, renders);
}

/** Builds word a fault of the file alone in several ways, as when one puts an item before it in a list. */
function twinsOf(own: Finding, sightings: readonly Sighting[], uri: string): Sighting[] {
  const ofRule = sightings.filter(({ finding }) => finding.rule === own.rule);
  const here = ofRule.filter(({ finding }) => finding.start === own.start);
  const isSaidAlike = ({ finding }: Sighting): boolean => isSameFault(finding, own);
  const literal = here.filter(({ finding }) => finding.related.every((other) => other.uri === uri));
  if (literal.length > 0) return literal;
  const twin = here.find(isSaidAlike) ?? here[0] ?? ofRule.find(isSaidAlike);
  return twin ? [twin] : [];
}

/** The render is the truth: of the findings that no render makes, those about which the renders have no word. */
function uncontradicted(
  file: SourceFile,
  findings: Finding[],
  builds: readonly Build[],
  renders: readonly Rendered[],
  surroundings: Surroundings,
): Finding[] {
  const { uri } = file.reading.origin;
  const files = renders[0]?.files ?? surroundings.files();
  const isTemplate = isRenderedTemplate(files, uri);
  const slips = findings.filter((finding) => isSlip(file, finding, isTemplate));
  // Only helm can tell what a line with an action reads as.
  const isOnAction = ({ rule, start }: Finding): boolean =>
    isTemplate && rule === syntaxRule && file.lines.line(file.lines.position(start).line).includes('{{');
  const others = findings.filter((finding) => !slips.includes(finding) && !isOnAction(finding));
  if (isTemplate && renders.some(({ succeeded }) => succeeded))
    return [...slips, ...others.filter((finding) => surroundings.failsWhenOn(file, finding))];

  // An overlay may replace a placeholder in its base, so there it takes every render. Otherwise one is enough.
  const { partial } = file.reading;
  const current = renders.filter((render) => render.succeeded && !render.isEdited(uri));
  const open = partial ? others : others.filter(({ start }) => !current.some((each) => each.hasObjectAt(uri, start)));
  const unrendered = builds.filter(({ id }) => !renders.some(({ build }) => build.id === id));
  if (unrendered.length > 0 && surroundings.awaits(unrendered, open)) return slips;
  const isSettled =
    partial &&
    current.length > 0 &&
    renders.every((render) =>
      current.includes(render) ? render.build.sources.includes(uri) : isOnlyDeclaredIn(uri, render),
    );
  return isSettled ? slips : [...slips, ...open];
}

/** A HelmRelease's build reads the file that declares it, but deploys none of that file's objects. */
const isOnlyDeclaredIn = (uri: string, { build, files }: Rendered): boolean =>
  build.plannedFrom?.includes(uri) === true &&
  !build
    .members(files)
    .some(({ declaration, changes }) => [declaration, ...changes].some(({ object }) => object.origin.uri === uri));

/** A file's own finding, which renders make too. */
function confirmed(own: Finding, twin: Finding, builds: Build[], uri: string): Finding {
  const finding = withBuilds({ finding: { ...own, fixes: [...own.fixes, ...fallbacksOf(twin)] }, builds });
  return twin.related.every((other) => other.uri === uri) ? { ...finding, builds: undefined } : finding;
}

function fallbacksOf({ fixes }: Finding): OfferedFix[] {
  return fixes.filter(({ fallbackFor }) => fallbackFor !== undefined);
}

function sightingsOn(uri: string, renders: readonly Rendered[], builds: BuildReaders): Set<Sighting> {
  const byFault = new Map<string, Sighting>();
  for (const render of renders) {
    const here = render
      .findings()
      .filter((projected) => [projected, ...(projected.sides ?? [])].some((each) => each.uri === uri))
      .map((projected) => standing(projected, render, builds))
      .filter((projected) => projected.uri === uri);
    // A loop may write one line many times.
    const byPlace = new Map<string, Projected>();
    for (const projected of here) {
      const known = byPlace.get(projected.place)?.finding;
      if (!known || (known.severity === 'info' && projected.finding.severity !== 'info'))
        byPlace.set(projected.place, projected);
    }
    for (const { finding, place, fault } of byPlace.values()) {
      const key = `${place} ${finding.severity} ${fault}`;
      const known = byFault.get(key);
      if (known) known.builds.push(render.build);
      else byFault.set(key, { finding, builds: [render.build] });
    }
  }
  return new Set(byFault.values());
}

function withBuilds({ finding, builds }: Sighting): Finding {
  // What a chart's defaults have, most of its values files have too.
  const byDefault = builds.filter(({ ownValues }) => ownValues?.length === 0).map(({ entry }) => entry);
  const named = builds.filter(
    ({ entry, unconfigured, onlyFor }) => !unconfigured || onlyFor || !byDefault.includes(entry),
  );
  const [first, ...others] = new Set(named.map(({ label }) => label));
  const labels = `(In ${first}${others.length > 0 ? `; also in ${listed(others)}` : ''}.)`;
  return { ...finding, builds, labels, message: `${finding.message} ${labels}` };
}

function skips({ reading, text }: SourceFile, renders: readonly Rendered[]): Finding[] {
  const { uri } = reading.origin;
  const byReason = new Map<string, { place: Span; skip: Skip; isWhole: boolean; labels: string[] }>();
  for (const render of renders) {
    const { build, rendering } = render;
    const skip = skipIn(rendering);
    const shown = skip?.place && render.failurePlace(skip.place);
    if (!skip || skip.cause === 'elsewhere' || (shown?.uri ?? build.entry) !== uri) continue;
    const place = shown ? render.carry(shown) : firstKeyLine(text);
    const key = `${place?.start} ${skip.skipped}`;
    const labels = [...(byReason.get(key)?.labels ?? []), build.label];
    if (place) byReason.set(key, { place, skip, isWhole: skip === rendering, labels });
  }
  return [...byReason.values()].map(({ place, skip, isWhole, labels }) => ({
    ...notice(
      renderRule,
      place,
      joined(
        say[isWhole ? 'skipped' : 'partlySkipped']({ builds: listed(labels), reason: skip.skipped }),
        !skip.cause && say.renderYourself(),
      ),
    ),
    skipCause: skip.cause,
    labels: listed(labels),
  }));
}

function failures(uri: string, renders: readonly Rendered[]): Finding[] {
  const byFault = new Map<string, Sighting>();
  for (const render of renders) {
    const { rendering, build } = render;
    if (!('failure' in rendering) || !rendering.place) continue;
    const rendered = render.failurePlace(rendering.place);
    const place = rendered.uri === uri ? render.carry(rendered) : undefined;
    if (!place) continue;
    const key = `${place.start} ${render.cures.has(rendering.failure)} ${rendering.failure}`;
    const { builds = [] } = byFault.get(key) ?? {};
    byFault.set(key, {
      finding: render.unlessCured(
        rendering.failure,
        notice(
          buildRule,
          place,
          say[rendering.isInvalidYaml ? 'invalidYaml' : 'failed']({ failure: rendering.failure }),
        ),
      ),
      builds: [...builds, build],
    });
  }
  return [...byFault.values()].map(withBuilds);
}
