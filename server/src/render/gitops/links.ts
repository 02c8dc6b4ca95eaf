// Where the names in a declaration lead.
import type { Link } from '../../model/build';
import type { Place } from '../../model/place';
import { childOf, type Traced } from '../../provenance/traced';
import { below, placeOf } from '../../provenance/written';
import type { Deployed } from './deployed';
import type { Followed } from './declared-build';
import { itemsAt, textAt } from './fields';
import { objectNamed, SOURCE_FIELDS } from './flux/lookup';

const nameOf = ({ written, isGenerated }: Deployed): Place =>
  placeOf(isGenerated ? below(written, 'name') : below(written, 'metadata', 'name'));

export function linksOf({ declaration, declaredBuild, surroundings }: Followed): Link[] {
  const spec = childOf(declaration.fields, 'spec');
  const references = [
    ...SOURCE_FIELDS.flatMap((path) => childOf(spec, ...path) ?? []),
    ...[['dependsOn'], ['postBuild', 'substituteFrom'], ['valuesFrom']].flatMap((path) => itemsAt(spec, ...path)),
  ];
  const toObject = (reference: Traced): Link | [] => {
    const field = childOf(reference, 'name');
    const kind = textAt(reference, 'kind') || declaration.identity.kind;
    const namespace = textAt(reference, 'namespace') || declaration.identity.namespace;
    const target = objectNamed(kind, textAt(field), namespace, declaration, surroundings);
    return field && target ? { from: field.from, to: nameOf(target) } : [];
  };
  return [
    ...references.flatMap(toObject),
    ...declaredBuild.parts
      .flatMap(({ named = [] }) => named)
      .map(({ from, uri }) => ({ from, to: { uri, start: 0, end: 0 } })),
  ];
}

export function variableIn({ declaredBuild }: Followed, name: string): Place[] {
  return declaredBuild.parts.flatMap((part) => {
    const written = part.variables?.().definitions.get(name);
    return written ? placeOf(written, written.path.at(-1) === name) : [];
  });
}
