// A folder that a controller builds with kustomize, after adding settings of its own.
import { join, relative, sep } from 'node:path';
import type { Rendering, RenderRequest } from '../../../model/build';
import type { Files } from '../../../model/files';
import type { Place } from '../../../model/place';
import type { Identity } from '../../../model/identity';
import { fileUri } from '../../../model/uris';
import { simulate, type SimulatedBuild } from '../../kustomize/simulated-build';
import { kustomizationAt, kustomizationIn, KUSTOMIZATION_FILES, type Layer } from '../../kustomize/kustomization';
import { reachedFrom, readLayers, renderOverlay, sourcesOf } from '../../kustomize/overlays';
import { needsOf, needsSupplies } from '../../kustomize/remotes';
import type { Resource } from '../../kustomize/resource';
import { childOf, plain, put, traced, type Traced } from '../../../provenance/traced';
import { below, placeOf, type Written } from '../../../provenance/written';
import { ComposedFile } from '../composed';
import { asDeployed, type Deployed } from '../deployed';
import type { Part } from '../declared-build';
import { changed, itemsAt, mapOf } from '../fields';
import { perObject } from '../../../model/caching';

export interface Overlay {
  folder: string;
  /** The field that names the folder. */
  origin: Written;
  /** Paths. If given, they make up the kustomization in place of the folder's own. */
  resources?: readonly string[];
  /** Keys of the kustomization. A list is added to the folder's own, unless it `isWhole`, and anything else replaces it. */
  additions: [key: string, value: Traced | undefined, isWhole?: boolean][];
  /** The controller never runs helm for a kustomization. */
  refusesCharts?: boolean;
}

/** An overlay in one snapshot of the files. */
export class ComposedOverlay {
  readonly files: Files;
  readonly layers: Layer[];
  /** The URIs of its kustomizations. */
  readonly inputs: string[];
  private readonly path: string;
  private readonly composed?: ComposedFile;
  private readonly isGenerated: boolean;
  private build?: SimulatedBuild;

  constructor(
    files: Files,
    private readonly overlay: Overlay,
  ) {
    const own = kustomizationIn(files, overlay.folder);
    this.isGenerated = own === undefined || overlay.resources !== undefined;
    this.path = own ?? join(overlay.folder, KUSTOMIZATION_FILES[0]!);
    const tree = compose(this.isGenerated ? undefined : kustomizationAt(files, this.path), !this.isGenerated, overlay);
    this.composed = tree && new ComposedFile(fileUri(this.path), tree);
    this.files = this.composed?.over(files) ?? files;
    this.layers = reachedFrom(this.path, readLayers(this.files, [fileUri(this.path)]));
    this.inputs = this.layers.map(({ path }) => fileUri(path));
  }

  get resources(): Resource[] {
    return (this.build ??= simulate(this.files, this.path)).deployed;
  }

  deployed(resource: Resource): Deployed {
    const real = (written: Written): Written => this.composed?.written(written) ?? written;
    const deployed = asDeployed(resource);
    return {
      ...deployed,
      written: real(deployed.written),
      patches: deployed.patches!.map(real),
      fields: () => changed(resource.passingFields, ({ from, content }) => ({ from: real(from), content })),
      inputs: this.inputs,
    };
  }

  members(): ReturnType<NonNullable<Part['members']>> {
    return this.resources.map(({ member }) => this.composed?.member(member) ?? member);
  }

  /** @param deployedAs What is done to names after kustomize. */
  async render(request: RenderRequest, deployedAs?: (identity: Identity) => Identity): Promise<Rendering> {
    const options = {
      isUnrestricted: true,
      deployedAs,
      refusesCharts: this.overlay.refusesCharts,
      asWritten: request.files,
      sourceOf: (entry: Written) => this.composed?.written(entry) ?? entry,
    };
    const rendering = await renderOverlay(this.layers, { ...request, files: this.files }, options);
    const led = this.composed?.rendering(rendering) ?? rendering;
    const isTwice = this.isGenerated && 'failure' in led && led.failure.includes('already registered id');
    return isTwice ? { ...led, place: this.placeOfTwin() ?? led.place } : led;
  }

  /** A generated kustomization has no line that lists it. */
  private placeOfTwin(): Place | undefined {
    const seen = new Set<string>();
    for (const { identity, written } of this.resources.map((resource) => this.deployed(resource))) {
      const key = JSON.stringify([identity.group, identity.kind, identity.namespace, identity.name]);
      if (seen.has(key)) return placeOf(below(written, 'metadata', 'name'));
      seen.add(key);
    }
    return undefined;
  }
}

/** Undefined if the folder's own kustomization is built as it is, or is too broken to add to. */
function compose(own: Written | undefined, exists: boolean, overlay: Overlay): Traced | undefined {
  const { folder, origin, resources = [] } = overlay;
  const additions = overlay.additions.filter((entry): entry is [string, Traced, boolean?] => hasContent(entry[1]));
  const { problems = [], duplicates = [] } = own?.object.document ?? {};
  if (exists && (!own || additions.length === 0 || problems.length + duplicates.length > 0)) return undefined;
  const names = resources.map((path) => `./${relative(folder, path).replaceAll(sep, '/')}`);
  const listed = { from: origin, content: names.map((content) => ({ from: origin, content })) };
  const tree = own ? traced(own) : mapOf(origin, [['resources', listed]]);
  // Kustomize refuses a kustomization with nothing in it.
  if (!own && names.length === 0) put(tree, ['buildMetadata'], traced(origin, ['originAnnotations']));
  for (const [key, { from, content }, isWhole] of additions)
    put(tree, [key], {
      from,
      content: Array.isArray(content) && !isWhole ? [...itemsAt(childOf(tree, key)), ...content] : content,
    });
  return tree;
}

function hasContent(node: Traced | undefined): boolean {
  const content = node?.content;
  return content instanceof Map ? content.size > 0 : Array.isArray(content) ? content.length > 0 : Boolean(content);
}

/** Its kustomization, or else what the one that is written for it lists. */
function entriesOf(files: Files, { folder, resources = [] }: Overlay): string[] {
  const own = kustomizationIn(files, folder);
  return own ? [own] : resources.map((path) => kustomizationIn(files, path) ?? path);
}

type OverlayPart = Part & { deployed: Deployed[] };

/** By folder, those to which no controller adds anything. The clusters of an ApplicationSet often share one. */
const partsAsWritten = perObject<Map<string, OverlayPart>, Files>(() => new Map());

/** Has a plan of some edited files take over the parts that the edits leave alone. No file may have come or gone. */
export function carryParts(from: Files, to: Files): void {
  for (const [key, part] of partsAsWritten(from))
    if (!part.within?.length && part.sources.every((uri) => from.text(uri) === to.text(uri)))
      partsAsWritten(to).set(key, part);
}

export function overlayPart(files: Files, overlay: Overlay): OverlayPart {
  const { folder, origin, resources, additions, refusesCharts } = overlay;
  const named = entriesOf(files, overlay).map((path) => ({ from: origin, uri: fileUri(path) }));
  const isAsWritten = !resources && !additions.some(([, value]) => hasContent(value)) && kustomizationIn(files, folder);
  if (!isAsWritten) return { ...newPart(files, overlay), named };
  const [known, key] = [partsAsWritten(files), `${refusesCharts} ${folder}`];
  if (!known.has(key)) known.set(key, newPart(files, { ...overlay, additions: [] }));
  return { ...known.get(key)!, named };
}

function newPart(files: Files, overlay: Overlay): OverlayPart {
  const built = new ComposedOverlay(files, overlay);
  const isPatched = ({ changes, patches }: Resource): boolean =>
    patches.length > 0 || changes.some(({ mount }) => mount.join('.') !== 'metadata.namespace');
  const needs = needsOf(built.files, built.layers);
  return {
    ...needs,
    sources: [...sourcesOf(built.layers), ...needs.sources],
    hasUnseen: needsSupplies(built.layers),
    inputs: built.inputs,
    patched: built.resources.filter(isPatched).map(({ declaration }) => declaration.object.origin.uri),
    recipe: [
      built.layers.map((layer) => [layer.files, layer.unnamed]),
      overlay.additions.map(([, value]) => plain(value)),
    ],
    deployed: built.resources.map((resource) => built.deployed(resource)),
    members: (now) => new ComposedOverlay(now, overlay).members(),
    render: (request) => new ComposedOverlay(request.files, overlay).render(request),
  };
}
