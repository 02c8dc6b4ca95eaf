import { join } from 'node:path';
import { fileUri } from '../../../model/uris';
import { childOf, type Traced } from '../../../provenance/traced';
import { kustomizationIn } from '../../kustomize/kustomization';
import type { Declaration, Surroundings } from '../declaration';
import { elsewhere, failing, soleNamespace, type Follower, type Part } from '../declared-build';
import { isSet, itemsAt, mapOf, textAt, writtenAt } from '../fields';
import { ComposedOverlay, overlayPart, type Overlay } from '../parts/overlay';
import { brokenBy } from './broken-output';
import { generatedResources } from './generated';
import { locateIn, sourceNamed } from './lookup';
import { substituted, Variables } from './variables';

export const followKustomization: Follower = (declaration, surroundings) => {
  const { identity, fields, cluster } = declaration;
  const part = partOf(declaration, surroundings);
  const kubeConfig = ['secretRef', 'configMapRef'].map((key) => textAt(fields, 'spec', 'kubeConfig', key, 'name'));
  return [
    {
      kind: identity.kind,
      name: [identity.namespace ?? [], identity.name].flat().join('/'),
      parts: [part],
      destination: cluster.reaching(kubeConfig.join('')),
      delivery: {
        by: 'Flux',
        recreates: isSet(fields, 'spec', 'force'),
        needsNamespace: !cluster.isDetached,
        likelyNamespace: soleNamespace([part]),
      },
    },
  ];
};

function partOf(declaration: Declaration, surroundings: Surroundings): Part {
  const { files } = surroundings;
  const spec = childOf(declaration.fields, 'spec');
  const reference = childOf(spec, 'sourceRef');
  const path = childOf(spec, 'path') ?? { from: writtenAt(declaration.fields, ['metadata', 'name']), content: '' };
  const located = locateIn(reference, path, declaration, surroundings);
  if ('unknown' in located) return elsewhere(located.unknown);
  if ('missing' in located) return failing(located.missing);

  const folder = join(located.path, '.').replace(/(?<=.)[/\\]$/, '');
  const patterns = textAt(sourceNamed(reference, declaration, surroundings), 'spec', 'ignore');
  const generated = kustomizationIn(files, folder)
    ? undefined
    : generatedResources(files, folder, located.root, patterns);
  const isThere = (component: Traced): boolean => files.exists(fileUri(join(folder, textAt(component))));
  const components = itemsAt(spec, 'components').filter(
    (each) => !isSet(spec, 'ignoreMissingComponents') || isThere(each),
  );
  const common = childOf(spec, 'commonMetadata', 'labels');
  const overlay: Overlay = {
    folder,
    origin: path.from,
    resources: generated?.resources,
    refusesCharts: true,
    additions: [
      ['namespace', childOf(spec, 'targetNamespace')],
      ...['namePrefix', 'nameSuffix', 'patches', 'images'].map((key): Overlay['additions'][number] => [
        key,
        childOf(spec, key),
      ]),
      ['components', { from: path.from, content: components }],
      ['labels', common && { from: common.from, content: [mapOf(common.from, [['pairs', common]])] }],
    ],
  };
  const { strays = [], skipped = [] } = generated ?? {};
  const data = { by: 'Flux', folder, field: path.from, strays, skipped, files } as const;
  return withVariables(
    { ...overlayPart(files, overlay), facts: [{ name: 'deployedFolder', data }] },
    overlay,
    declaration,
    surroundings,
  );
}

function withVariables(
  part: ReturnType<typeof overlayPart>,
  overlay: Overlay,
  declaration: Declaration,
  surroundings: Surroundings,
): Part {
  let [known, isReading]: [Variables | undefined, boolean] = [undefined, false];
  const none = new Variables({ ...declaration, fields: mapOf(overlay.origin) }, surroundings);
  // It may deploy the very ConfigMap that its variables come from.
  const variables = (): Variables => {
    if (known || isReading) return known ?? none;
    isReading = true;
    const read = new Variables(declaration, surroundings);
    isReading = false;
    return read.isOpen ? read : (known = read);
  };
  return {
    ...part,
    get inputs() {
      return [...(part.inputs ?? []), ...variables().inputs];
    },
    get recipe() {
      return [part.recipe, [...variables().values], variables().isOpen, variables().isInUse];
    },
    variables,
    unsubstituted: part.deployed,
    deployed: part.deployed.map((object) => substituted(object, variables)),
    members: (files) =>
      part.members!(files).map((member) => ({ ...member, identity: variables().inIdentity(member.identity) })),
    async render(request) {
      const [built, all] = [new ComposedOverlay(request.files, overlay), variables()];
      const rendering = await built.render(request, all.inIdentity);
      if (!('text' in rendering)) return rendering;
      const using = rendering.text.includes('${') ? built.resources.map((resource) => built.deployed(resource)) : [];
      const objects = declaration.cluster.isDetached ? [] : using;
      const broken = brokenBy(all, objects, rendering.text);
      if (broken) return { ...broken, facts: rendering.facts };
      return {
        ...rendering,
        text: all.inOutput(rendering.text),
        unfilled: all.gapIn(using),
        provenance: all.inProvenance(rendering.provenance),
        facts: [...(rendering.facts ?? []), { name: 'substitution', data: { declaration, objects, variables: all } }],
      };
    },
  };
}
