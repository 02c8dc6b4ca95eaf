// The fields that name objects, as one object or one member of a build has them.
import { at, isUnknown, select, startsWithPath, stringAt, type Path, type Value } from '../../data';
import { locateSpot } from '../../findings/places';
import { KUSTOMIZATION } from '../../formats/shapes';
import { qualifiedKind } from '../../kubernetes/kinds';
import { namesIn } from '../../graph/names/rows';
import type { Member } from '../../model/build';
import { stepsTo, type FileObject } from '../../model/file-object';
import type { Place } from '../../model/place';
import type { Fragment } from '../../model/provenance';
import { editValue } from '../../syntax/edit';

export interface WrittenField {
  object: FileObject;
  path: Path;
}

/** A field that gives an object its name, or names one. */
export interface Mention extends WrittenField {
  kind: string;
  name: string;
  namespace?: string;
  isDefinition: boolean;
}

const GENERATORS = [
  ['configMapGenerator.*.name', 'ConfigMap'],
  ['secretGenerator.*.name', 'Secret'],
] as const;

export function definitionsIn(object: FileObject): Mention[] {
  const { kind, name, namespace, data } = object;
  if (kind !== KUSTOMIZATION)
    return name ? [{ object, path: ['metadata', 'name'], kind, name, namespace, isDefinition: true }] : [];
  return GENERATORS.flatMap(([pattern, kind]) =>
    select(data, pattern).map(({ path, value }) => ({
      object,
      path,
      kind,
      name: String(value),
      namespace: stringAt(data, 'namespace') ?? stringAt(data, ...path.slice(0, -1), 'namespace'),
      isDefinition: true,
    })),
  );
}

export function mentionsIn(object: FileObject): Mention[] {
  const references = namesIn(object).map(({ path, kind, name, namespace }) => ({
    object,
    path,
    kind,
    name,
    namespace: isUnknown(namespace) ? undefined : namespace,
    isDefinition: false,
  }));
  return [...definitionsIn(object), ...references];
}

export function kindOf({ identity: { group, version, kind } }: Member): string {
  return qualifiedKind(`${group}/${version}`, kind);
}

/** Where a resource, a generator or a whole patch has its name. */
export function nameFieldOf({ object, base }: Fragment): WrittenField {
  const isInMetadata = at(object.data, ...base, 'metadata', 'name') !== undefined;
  return { object, path: [...base, ...(isInMetadata ? ['metadata', 'name'] : ['name'])] };
}

/** The references in a member's declaration and changes. Each has a namespace only if it names one itself. */
export function referencesOf(member: Member): Mention[] {
  const { declaration, changes } = member;
  const declared = at(declaration.object.data, ...declaration.base);
  return [declaration, ...changes].flatMap(({ object, base, mount }) => {
    const value = at(object.data, ...base) ?? null;
    const place = placeIn(declared, mount);
    // The declaration supplies what a JSON patch leaves out, such as the kind beside a name.
    const data = editValue(declared, { op: 'set', path: place, value });
    return namesIn({ kind: kindOf(member), data })
      .filter(({ path }) => startsWithPath(path, place))
      .map(({ path, kind, name, namespace }) => ({
        object,
        path: [...base, ...path.slice(place.length)],
        kind,
        name,
        namespace: isUnknown(namespace) ? undefined : namespace,
        isDefinition: false,
      }));
  });
}

/** A JSON pointer's steps as a path. An item that the list lacks is put at its end. */
function placeIn(data: Value | undefined, steps: Path): Path {
  const path: (string | number)[] = [];
  for (const step of steps) {
    const list = at(data, ...path);
    const length = Array.isArray(list) ? list.length : 0;
    if (/^\d+$/.test(String(step))) path.push(Math.min(Number(step), length));
    else path.push(step === '-' ? length : step);
  }
  return path;
}

/** The same for one field, however often its file was read. */
export function keyOf({ object, path }: WrittenField): string {
  return JSON.stringify([object.origin.uri, object.piece.offset, stepsTo(object), [...object.path, ...path]]);
}

export function distinct<Field extends WrittenField>(fields: readonly Field[]): Field[] {
  return [...new Map(fields.map((field) => [keyOf(field), field])).values()];
}

export function placeOf({ object, path }: WrittenField): Place {
  const { start, end } = locateSpot(object, { path });
  return { uri: object.origin.uri, start, end };
}
