// Moves the findings of a render onto the files that people edit.
import { isDeepStrictEqual } from 'node:util';
import { at, mapAt, samePath, type Value } from '../data';
import type { Engine } from '../engine/engine';
import type { RuleReport, Fix, Report } from '../model/rule';
import type { Rendering } from '../model/build';
import type { FileObject } from '../model/file-object';
import type { Finding, OfferedFix } from '../model/finding';
import { describe } from '../model/object';
import { isRetyped, throughSubstitution } from '../provenance/substitution';
import { quote } from '../model/wording';
import { gathered } from './gathered';
import type { Locator, Placed } from './locator';
import { moveFix } from './move-fix';
import { conflictingFields, sidesOf, toldAt, type Side } from './sides';
import { override } from './overrides';
import { placeReport } from './place-report';
import { planFix } from './places';
import type { Projected } from './projected';
import { without } from '../model/rule';
import { messageKey } from '../model/message';

const withSides = (projected: Projected): Projected[] => [projected, ...(projected.sides ?? [])];

/** Each finding, followed by its sides. */
export function projectFindings(engine: Engine, locator: Locator): Projected[] {
  const objects = engine.files.get(locator.sources.build.id)?.objects ?? [];
  const all = objects.flatMap((object) =>
    engine.reports(object).flatMap((report) => project(engine, locator, object, report) ?? []),
  );
  return gathered(all, locator.provenance).flatMap(withSides);
}

export function sourceFindings({ faults = [] }: Rendering): Projected[] {
  return faults.flatMap(({ rule, object, report, shownAt }) => {
    const finding = placeReport(object, { rule, report });
    const { uri } = object.origin;
    const place = `${rule.id} ${finding.start}`;
    const projected = { uri, finding, place, fault: messageKey(finding), object, report, twins: () => [] };
    const sides = shownAt && [
      sideOf(projected, 'certain', shownAt.object, placeReport(shownAt.object, { rule, report: shownAt.report })),
    ];
    return withSides({ ...projected, sides });
  });
}

function sideOf(projected: Projected, side: Projected['side'], { origin }: FileObject, finding: Finding): Projected {
  const { start, end } = projected.finding;
  return {
    ...projected,
    side,
    uri: origin.uri,
    place: `${finding.start} ${projected.uri} ${projected.place}`,
    finding: { ...finding, arisesAt: { uri: projected.uri, start, end } },
  };
}

function project(
  engine: Engine,
  locator: Locator,
  object: FileObject,
  { rule, report }: RuleReport,
): Projected | undefined {
  const placed = faultsKey(report) ? locator.placeKey(object, report) : locator.place(object, report);
  const main = shownPlace(engine, locator, placed);
  const related = [
    ...(report.related ?? []).map((other) => ({ other, placed: locator.place(other.object, other) })),
    ...conflictingFields(locator, object, report, main),
  ];
  // The render no longer speaks for a value that has been edited since.
  if (!main || main.isOutdated || related.some(({ placed }) => placed?.isOutdated)) return undefined;
  // Advice on a downloaded chart's own text cannot be followed.
  if (main.isUnknown || (main.isForeign && (report.severity ?? rule.severity) === 'info')) return undefined;
  const value = at(object.data, ...(report.path ?? []));
  const substitution = report.wantsString === undefined ? undefined : main.substitution;
  const message = main.exact || main.substitution ? report.message : withValue(report, object, value);
  const inVariables = locator.throughVariables();
  const moved: Report = {
    ...report,
    ...main.spot,
    message: main.isForeign ? `${main.madeBy ?? 'The chart'} makes ${describe(object)}. ${message}` : message,
    tags: main.exact ? without(report.tags, 'yaml-error') : without(report.tags, 'yaml-error', 'unnecessary'),
    related: related.flatMap(({ other, placed }) =>
      placed ? [{ ...placed.spot, object: placed.object, message: other.message }] : [],
    ),
    fixes: (report.fixes ?? []).flatMap(
      (fix) => moveFix(locator, object, fix) ?? moveToVariables(inVariables, object, fix) ?? [],
    ),
  };
  const doubt = locator.provenance.doubt?.(object, report);
  if (doubt) Object.assign(moved, { severity: 'info', message: `${moved.message} ${doubt}` });
  const told = substitution ? throughSubstitution(moved, value, substitution) : moved;
  const overrides = substitution ? [] : (report.fixes ?? []).map((fix) => offerOverride(locator, object, fix));
  const findingAt = (source: FileObject, placed: Report): Finding => {
    const finding = placeReport(source, { rule, report: placed });
    return { ...finding, fixes: [...finding.fixes, ...overrides] };
  };

  // Where a variable loses its quotes, its definition is right.
  const sides = substitution && isRetyped(report, value) ? [] : sidesOf(locator, object, report, main, related);
  // So that an edit of a definition hides the finding until the next render.
  const definitions = substitution ? [] : sides.flatMap(({ definition }) => definition ?? []);
  const links = definitions.map((written) => ({ ...written, message: 'It is set here' }));
  const finding = findingAt(main.object, { ...told, related: [...(told.related ?? []), ...links] });
  const { uri } = main.object.origin;
  const isCatchAll = main.isForeign || (uri === locator.sources.build.entry && !main.exact);
  const objects = engine.files.get(locator.sources.build.id)?.objects ?? [];
  const projected: Projected = {
    uri,
    finding,
    place: `${rule.id} ${finding.start} ${isCatchAll ? messageKey(finding) : ''}`,
    fault: withoutNames(object, report),
    object,
    report,
    twins: () => entriesWrittenAt(locator, objects, main),
  };
  const shownAt = (side: Side): Projected => {
    const shown = findingAt(side.object, toldAt(side, told, main, object));
    return sideOf(projected, side.isCertain ? 'certain' : 'possible', side.object, shown);
  };
  return { ...projected, sides: sides.map(shownAt) };
}

/** Other reports stand on a key for the sake of what it holds. */
function faultsKey({ key, path = [], fixes = [] }: Report): boolean {
  const dropsKey = ({ op, path: edited = [] }: Fix['edits'][number]): boolean =>
    (op === 'rename' || op === 'remove') && samePath(edited, path);
  return key === true && fixes.some(({ edits }) => edits.some(dropsKey));
}

/** Where a template computes the value, its line does not show what went wrong. */
function withValue(
  { message, args, key, wantsString }: Report,
  { kind, host }: FileObject,
  value: Value | undefined,
): string {
  const isShown = wantsString !== undefined && !key && !host && kind !== 'Secret' && typeof value === 'string';
  if (!isShown || Object.values(args).some((arg) => String(arg).includes(quote(value)))) return message;
  return `${message} The value is rendered as ${quote(value)}.`;
}

/** A variable holds text, and other fields may read it too. */
function moveToVariables(inVariables: Locator, object: FileObject, fix: Fix): Fix | undefined {
  const edits = fix.edits.map((edit) =>
    edit.op === 'set' && typeof edit.value !== 'object' ? { ...edit, value: String(edit.value) } : undefined,
  );
  const isOfText = edits.every((edit) => edit !== undefined);
  return isOfText ? moveFix(inVariables, object, { ...fix, safe: false, edits }) : undefined;
}

function withoutNames(object: FileObject, { code, args, related = [] }: Report): string {
  const names = new Set(
    [object, ...related.map((other) => other.object)].flatMap((each) => [each.name, each.namespace]),
  );
  const values = Object.values(args).map((value) =>
    String(value).replace(/\w(?:[\w.-]*\w)?/g, (word) => (names.has(word) ? '' : word)),
  );
  return JSON.stringify([code, values]);
}

/** A line of an env file that is ignored is shown on the kustomization. */
function shownPlace(engine: Engine, locator: Locator, placed: Placed | undefined): Placed | undefined {
  if (!placed || placed.exact || engine.files.has(placed.object.origin.uri)) return placed;
  const isEnvLine = /^[^\s=:]+=.*$/.test(placed.object.piece.text);
  const object = isEnvLine ? locator.catchAll()?.object : undefined;
  return object ? { ...placed, object, spot: { path: [] } } : placed;
}

function entriesWrittenAt(
  locator: Locator,
  objects: readonly FileObject[],
  placed: Placed,
): ReturnType<Projected['twins']> {
  return objects
    .filter(({ kind }) => kind === 'ConfigMap')
    .flatMap((object) => Object.keys(mapAt(object.data, 'data') ?? {}).map((key) => ({ object, path: ['data', key] })))
    .filter(({ object, path }) => {
      const landing = locator.land(object, path);
      return (
        landing?.object === placed.object && !landing.isChartValue && isDeepStrictEqual(landing.path, placed.spot.path)
      );
    });
}

/** Never safe: the fault may be better mended for all. */
function offerOverride(locator: Locator, object: FileObject, fix: Fix): OfferedFix {
  return {
    id: `${fix.id} in ${locator.sources.build.id}`,
    title: `${fix.title}, in ${locator.sources.build.label} only`,
    safe: false,
    fallbackFor: fix.id,
    edits() {
      const edits = override(locator, object, fix);
      return edits && planFix(object, { ...fix, edits })?.edits;
    },
  };
}
