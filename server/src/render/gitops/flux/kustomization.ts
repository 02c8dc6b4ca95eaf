import { dirname, join } from 'node:path';
import type { Rendering } from '../../../model/build';
import { fileUri, pathOf } from '../../../model/uris';
import { childOf, traced, type Traced } from '../../../provenance/traced';
import { placeOf } from '../../../provenance/written';
import { kustomizationAt, kustomizationIn } from '../../kustomize/kustomization';
import type { Declaration, Surroundings } from '../declaration';
import { unlocated, failing, settled, soleNamespace, type Follower, type Part } from '../declared-build';
import { isSet, itemsAt, mapOf, textAt, writtenAt } from '../fields';
import { withCommonMetadata } from '../parts/common-metadata';
import { ComposedOverlay, overlayPart, type Overlay } from '../parts/overlay';
import { additionsOf, isLocalAndRelative } from './additions';
import { Artifact, lacking } from './artifact';
import { missingCopies } from './artifact-generator';
import { brokenBy, unparsableIn } from './broken-output';
import { generatedResources, kustomizationSeen } from './generated';
import { locateIn, sourceNamed } from './lookup';
import { substituted, Variables } from './variables';
import { readLayers } from '../../kustomize/overlays';
import type { Files } from '../../../model/files';

export const followKustomization: Follower = (declaration, surroundings) => {
  const { identity, fields, cluster } = declaration;
  const part = partOf(declaration, surroundings);
  const kubeConfig = ['secretRef', 'configMapRef'].map((key) => textAt(fields, 'spec', 'kubeConfig', key, 'name'));
  return [
    {
      kind: identity.kind,
      name: [identity.namespace ?? [], identity.name].flat().join('/'),
      parts: [part],
      facts: missingCopies(part.deployed ?? [], declaration, surroundings),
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

const MOST_FROM_TOP = 200;
const TOO_WIDE = `with this path, Flux takes the whole repository, which has more than ${MOST_FROM_TOP} kustomizations. Set spec.path to the folder to deploy`;

/** As while `path` is yet to be typed. To follow every overlay again for each cluster can use up the heap. */
function isTooWide(files: Files, resources: readonly string[]): boolean {
  const entries = resources.flatMap((each) => kustomizationIn(files, each) ?? []);
  return readLayers(files, entries.map(fileUri)).size > MOST_FROM_TOP;
}

function partOf(declaration: Declaration, surroundings: Surroundings): Part {
  const { files } = surroundings;
  const spec = childOf(declaration.fields, 'spec');
  const reference = childOf(spec, 'sourceRef');
  const path = childOf(spec, 'path') ?? { from: writtenAt(declaration.fields, ['metadata', 'name']), content: '' };
  const located = locateIn(reference, path, declaration, surroundings);
  if ('unknown' in located) {
    const source = located.denial ? sourceNamed(reference, declaration, surroundings) : undefined;
    return unlocated(located, childOf(source, 'spec', 'ref') ?? path);
  }
  if ('missing' in located) return failing(located.missing);

  const folder = join(located.path, '.').replace(/(?<=.)[/\\]$/, '');
  if (files.disk.isFile(folder))
    return settled({ failure: 'The path of a Kustomization must be a folder', place: placeOf(path.from) });
  const isGit = textAt(reference, 'kind') === 'GitRepository';
  const artifact = new Artifact(files, located.root, sourceNamed(reference, declaration, surroundings));
  const own = kustomizationSeen(files, folder, artifact);
  const generated = own === undefined ? generatedResources(files, folder, artifact) : undefined;
  if (generated && folder === located.root && isTooWide(files, generated.resources))
    return settled({ skipped: TOO_WIDE, place: placeOf(path.from) });
  const remote = itemsAt(spec, 'components').find((each) => !isLocalAndRelative(textAt(each)));
  if (remote)
    return settled({
      failure: 'Flux stops here: "component path must be local and relative"',
      place: placeOf(remote.from),
    });
  const isThere = (component: Traced): boolean => {
    const [full, entry] = [join(folder, textAt(component)), kustomizationIn(files, join(folder, textAt(component)))];
    return files.exists(fileUri(full)) && !(entry !== undefined && artifact.exclusionOf(entry));
  };
  const components = itemsAt(spec, 'components').filter(
    (each) => !isSet(spec, 'ignoreMissingComponents') || isThere(each),
  );
  const written = own === undefined ? undefined : kustomizationAt(files, own);
  const overlay: Overlay = {
    folder,
    origin: path.from,
    resources: generated?.resources,
    refusesCharts: true,
    additions: additionsOf(spec, written && traced(written), { from: path.from, content: components }),
  };
  const part = overlayPart(files, overlay);
  const { resources = [], strays = [], skipped = [], excluded = [] } = generated ?? {};
  // An archive has no empty folder.
  const isGone = resources.length + strays.length + skipped.length === 0 && excluded.length > 0;
  const read = part.sources.filter((uri) => files.exists(uri)).map(pathOf);
  const needed = isGone ? excluded : read.filter((each) => own !== undefined || dirname(each) !== folder);
  const data = { by: 'Flux', folder, field: path.from, strays, skipped, files } as const;
  const whole = withVariables(
    { ...part, facts: [{ name: 'deployedFolder', data }] },
    overlay,
    declaration,
    surroundings,
  );
  return (isGit && lacking(artifact, needed, path.from)) || withCommonMetadata(whole, childOf(spec, 'commonMetadata'));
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
      const broken: Rendering | undefined =
        unparsableIn(all, objects, rendering.text) ?? brokenBy(all, objects, rendering.text);
      if (broken) return { ...broken, facts: [...(rendering.facts ?? []), ...(broken.facts ?? [])] };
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
