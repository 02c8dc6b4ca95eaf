// A ResourceSet of the Flux operator: its templates, filled in once for each set of inputs.
// Follows github.com/controlplaneio-fluxcd/flux-operator: BuildResourceSet in internal/builder/resourceset.go.
import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { at } from '../../../data';
import type { Output, Skip } from '../../../model/build';
import { identityOf } from '../../../model/identity';
import { childOf, plain, type Traced } from '../../../provenance/traced';
import { placeOf, valueOf } from '../../../provenance/written';
import { settled, type Follower, type Part } from '../declared-build';
import type { Deployed } from '../deployed';
import { digestOf, filesIn, itemsAt, textAt, writtenAt } from '../fields';
import { withCommonMetadata } from '../parts/common-metadata';
import { inputsOf } from './resource-set-inputs';
import { filledResource, filledTemplate, Unfillable } from './resource-set-templates';

const PREFIX = 'fluxcd.controlplane.io/';
const MOST_OBJECTS = 5000;

export const followResourceSet: Follower = (declaration, surroundings) => {
  const { identity, fields, cluster } = declaration;
  const spec = childOf(fields, 'spec');
  const { sets, gap } = inputsOf(declaration, surroundings);
  const part = partOf([spec ?? [], itemsAt(spec, 'steps')].flat(), sets, gap);
  return [
    {
      kind: identity.kind,
      name: [identity.namespace ?? [], identity.name].flat().join('/'),
      parts: [withCommonMetadata(part, childOf(spec, 'commonMetadata'))],
      destination: cluster,
      delivery: { by: 'Flux' },
      inputs: sets.flatMap(filesIn),
    },
  ];
};

/** @param holders Each may have `resources` and a `resourcesTemplate`. */
function partOf(holders: Traced[], sets: Traced[], unknownInputs: Skip | undefined): Part {
  const made = new Map<string, Traced>();
  let gap = unknownInputs;
  const fillers = holders.flatMap((holder) => [
    ...itemsAt(holder, 'resources').map((resource) => (inputs: Traced) => [filledResource(resource, inputs)]),
    ...[childOf(holder, 'resourcesTemplate') ?? []]
      .flat()
      .map((text) => (inputs: Traced) => filledTemplate(text, inputs)),
  ]);
  if (fillers.length * sets.length > MOST_OBJECTS)
    return settled({ skipped: `only a ResourceSet of up to ${MOST_OBJECTS} objects is checked, so split it` });
  for (const fill of fillers)
    for (const inputs of sets)
      try {
        for (const object of fill(inputs).filter(isApplied)) {
          const { group, kind, namespace, name } = identityOf(plain(object)!);
          const key = JSON.stringify([group, kind, namespace, name]);
          if (!made.has(key)) made.set(key, object);
        }
      } catch (error) {
        if (!(error instanceof Unfillable)) throw error;
        const place = placeOf(error.field);
        if (error.isFault) return settled({ failure: error.reason, place });
        gap ??= { skipped: error.reason, place, cause: 'elsewhere' };
      }
  const objects = [...made.values()].filter((object) => !isCopy(object));
  if (gap && objects.length === 0) return settled(gap);
  return {
    sources: [],
    recipe: [objects.map(digestOf), gap],
    deployed: objects.map(asDeployed),
    render: async () => ({
      ...outputOf(objects),
      omission: gap,
      delivery: { isComplete: objects.length === made.size },
    }),
  };
}

const annotation = (object: Traced, name: string): string => textAt(object, 'metadata', 'annotations', PREFIX + name);

const isApplied = (object: Traced): boolean => annotation(object, 'reconcile') !== 'disabled';

/** Its data comes from an object in the cluster. */
const isCopy = (object: Traced): boolean =>
  annotation(object, 'copyFrom') + annotation(object, 'convertKubeConfigFrom') !== '';

const asDeployed = (object: Traced): Deployed => ({
  identity: identityOf(plain(object)!),
  written: object.from,
  fields: () => object,
});

function outputOf(objects: readonly Traced[]): Output {
  const texts = objects.map((object) => stringify(plain(object), { version: '1.1', lineWidth: 0 }));
  const byText = new Map(texts.map((text, index) => [text.trim(), objects[index]!]));
  return {
    text: texts.join('---\n'),
    provenance: {
      sourceOf: () => undefined,
      land({ piece, data }, path) {
        const object = byText.get(piece.text.trim());
        const written = object && writtenAt(object, path);
        const wanted = at(data, ...path);
        return written && { ...written, exact: wanted !== undefined && isDeepStrictEqual(valueOf(written), wanted) };
      },
    },
  };
}
