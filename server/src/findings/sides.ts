// The other places that have a say in a render's finding: a variable's definition, and the fields that it relates to.
import { at, samePath, type Path } from '../data';
import type { FileObject } from '../model/file-object';
import { describe, type KubeObject } from '../model/object';
import type { Report, Spot } from '../model/rule';
import type { Locator, Placed } from './locator';
import { isWritten } from './places';
import { without } from '../model/rule';

export interface Side {
  object: FileObject;
  spot: Spot;
  /** The finding's own value is written here, and nowhere else. */
  isCertain?: boolean;
  /** Set if the side is a variable's definition. */
  definition?: { object: FileObject; path: Path };
}

type Related = NonNullable<Report['related']>[number];

/** The fields that a report's own conflicts with, where another file or a variable sets them. */
export function conflictingFields(
  locator: Locator,
  object: FileObject,
  { against = [] }: Report,
  main: Placed | undefined,
): { other: Related; placed: Placed }[] {
  return against.flatMap((path) => {
    const placed = at(object.data, ...path) === undefined ? undefined : locator.place(object, { path });
    const isApart = placed?.substitution || (placed?.exact && placed.object.origin.uri !== main?.object.origin.uri);
    return placed && isApart ? { other: { object, path, message: 'It conflicts with this' }, placed } : [];
  });
}

/** The likeliest first. */
export function sidesOf(
  locator: Locator,
  object: FileObject,
  report: Report,
  main: Placed,
  related: readonly { other: Related; placed: Placed | undefined }[],
): Side[] {
  const { namedAt, isWhole } = main.substitution ?? {};
  if (report.key) return namedAt ? [{ object: namedAt.object, spot: { path: namedAt.path }, isCertain: true }] : [];
  const [variable] = definitionOf(main);
  if (variable && isWhole) return [{ ...variable, isCertain: true }];
  const others = related.flatMap(({ other, placed }): Side[] => {
    if (!placed || !isWritten(other.object) || other.object.origin.uri !== object.origin.uri) return [];
    const source = locator.provenance.sourceOf(other.object)?.origin.uri;
    const isOverride = source !== undefined && source !== placed.object.origin.uri;
    // An object that a build adds is often only the context of a fault, as a Namespace is of a pod's.
    const isSide = placed.exact && (isOverride || isFixedAt(other, report, object));
    return isSide ? [{ object: placed.object, spot: placed.spot }] : definitionOf(placed);
  });
  return [...definitionOf(main), ...others];
}

function definitionOf({ substitution }: Placed): Side[] {
  const [definition, other] = substitution?.definedAt ?? [];
  if (!definition || other) return [];
  return [{ object: definition.object, spot: { path: definition.path }, definition }];
}

function isFixedAt(other: Related, { fixes = [] }: Report, reported: KubeObject): boolean {
  return fixes
    .flatMap(({ edits }) => edits)
    .some(({ object = reported, path = [] }) => object === other.object && samePath(path, other.path ?? []));
}

/** A report that stands at `main`, as it reads at one of its sides. */
export function toldAt(side: Side, report: Report, main: Placed, rendered: FileObject): Report {
  const isHere = (other: Related): boolean =>
    other.object.origin.uri === side.object.origin.uri && samePath(other.path ?? [], side.spot.path ?? []);
  const editsHere = ({ edits }: NonNullable<Report['fixes']>[number]): number =>
    Number(edits.every(({ object }) => object?.origin.uri === side.object.origin.uri));
  return {
    ...report,
    key: false,
    span: undefined,
    ...side.spot,
    tags: without(report.tags, 'unnecessary'),
    message: `${describe(rendered)}: ${report.message}`,
    related: [
      { ...main.spot, object: main.object, message: describe(rendered) },
      ...(report.related ?? []).filter((other) => !isHere(other)),
    ],
    // Either side may be the one that is wrong.
    fixes: report.fixes?.toSorted((a, b) => editsHere(b) - editsHere(a)).map((fix) => ({ ...fix, safe: false })),
  };
}
