// What may be concluded from the absence of something in an overlay.
import { GENERATED_SUFFIX } from '../../../kubernetes/generated-names';
import { perObject } from '../../../model/caching';
import { identityOf, type Identity } from '../../../model/identity';
import { fileUri } from '../../../model/uris';
import type { BuiltOverlay } from '../../../render/kustomize/facts';
import { resourcesIn, simulate } from '../../../render/kustomize/simulated-build';
import { readDocument } from '../../../syntax/document';
import { splitDocuments } from '../../../syntax/split';

/** With its fetched parts and the output of its charts, if it has them all. */
export const asBuilt = (overlay: BuiltOverlay): BuiltOverlay => ({ ...overlay, ...overlay.supplied });

export const simulationOf = perObject(({ files, layers }: BuiltOverlay) => simulate(files, layers[0]!.path));

/** Such a file waits for a tool to fill it, as `flux bootstrap` does, or its objects are commented out. */
export const hasBlankFile = ({ files, layers }: BuiltOverlay): boolean =>
  layers.some(({ resources }) => resources.some((path) => resourcesIn(files, fileUri(path)).length === 0));

const nameOf = ({ kind, name }: Identity): string => `${kind} ${name.replace(GENERATED_SUFFIX, '')}`;

/** Kustomize has printed no object that the simulation lacks. */
export const isFollowed = perObject((overlay: BuiltOverlay): boolean => {
  const known = new Set(simulationOf(overlay).resources.map(({ identity }) => nameOf(identity)));
  // Kustomize sorts the keys, so the name comes before a spec, which may be large.
  return splitDocuments(overlay.output!.text)
    .map(({ text }) => identityOf(readDocument(text.split('\nspec:', 1)[0]!).value))
    .every((identity) => !identity.kind || known.has(nameOf(identity)));
});
