// What Flux adds to a kustomization.
// Follows github.com/fluxcd/pkg/kustomize: GenerateManifest in kustomize_generator.go.
import { childOf, plain, type Traced } from '../../../provenance/traced';
import { itemsAt, mapOf, textAt } from '../fields';
import type { Overlay } from '../parts/overlay';

/** With those in the two forms that the beta versions have. */
export function patchesOf(spec: Traced | undefined): Traced | undefined {
  const asText = (patch: Traced | undefined): Traced | undefined =>
    patch && { from: patch.from, content: JSON.stringify(plain(patch)) };
  const entry = (holder: Traced, patch: Traced | undefined, target?: Traced): Traced =>
    mapOf(holder.from, [
      ['patch', asText(patch)],
      ['target', target],
    ]);
  const content = [
    ...itemsAt(spec, 'patchesStrategicMerge').map((patch) => entry(patch, patch)),
    ...itemsAt(spec, 'patches'),
    ...itemsAt(spec, 'patchesJson6902').map((each) => entry(each, childOf(each, 'patch'), childOf(each, 'target'))),
  ];
  return spec && { from: (childOf(spec, 'patches') ?? spec).from, content };
}

/** @param own The folder's own kustomization. */
export function additionsOf(
  spec: Traced | undefined,
  own: Traced | undefined,
  components: Traced,
): Overlay['additions'] {
  const images = childOf(spec, 'images');
  // So that kustomize does not refuse one that is empty.
  const forEmpty =
    own && itemsAt(own, 'resources').length === 0 ? [{ from: own.from, content: 'originAnnotations' }] : [];
  return [
    ['namespace', childOf(spec, 'targetNamespace')],
    ['namePrefix', childOf(spec, 'namePrefix')],
    ['nameSuffix', childOf(spec, 'nameSuffix')],
    ['patches', patchesOf(spec)],
    [
      'images',
      images && { from: images.from, content: itemsAt(images).reduce(withImage, itemsAt(own, 'images')) },
      true,
    ],
    ['components', components],
    ['buildMetadata', childOf(spec, 'buildMetadata') ?? { from: components.from, content: forEmpty }, true],
  ];
}

function withImage(images: Traced[], image: Traced): Traced[] {
  const index = images.findIndex((other) => textAt(other, 'name') === textAt(image, 'name'));
  return index < 0 ? [...images, image] : images.with(index, image);
}

/** Flux refuses any other component. */
export const isLocalAndRelative = (path: string): boolean =>
  !/^(git::|gh:|(ssh|https?):\/\/|git@|github\.com[:/]|(file:\/\/)?\/)/i.test(path);
