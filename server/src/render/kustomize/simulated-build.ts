// Follows each object through an overlay's layers as kustomize does, without running it.
import { dirname, resolve } from 'node:path';
import type { FileObject } from '../../model/file-object';
import type { Files } from '../../model/files';
import { identityOf, type Identity } from '../../model/identity';
import { FLAWED_DOCUMENT } from '../../model/object';
import { readDocument } from '../../syntax/document';
import { documentsOf, objectsOf } from '../sources';
import {
  documentsNamed,
  GAP_FILE,
  uriNamed,
  wholeOf,
  type Accumulation,
  type BuildError,
  type ImageChange,
  type MissedTarget,
} from './accumulation';
import { generate } from './generators';
import { kustomizationAt, kustomizationIn } from './kustomization';
import { keyOf, Resource } from './resource';
import { traced } from '../../provenance/traced';
import { runBuiltIn, transform } from './transformers';
import { itemsOf, setting, textOf, type Written } from '../../provenance/written';
import { sharedInSnapshot } from '../../model/caching';

/** Bases that each include the next twice would otherwise double the work at each level. */
const MOST_INCLUSIONS = 5000;

/** A kustomization that works on a part which is missing, so that what it finds no target for may be there. */
export interface OpenLayer {
  path: string;
  buildErrors: readonly BuildError[];
}

export class SimulatedBuild {
  readonly resources: Resource[];
  readonly openLayers: OpenLayer[] = [];
  readonly missedTargets: MissedTarget[] = [];
  readonly imageChanges: ImageChange[] = [];
  /** Those of each kustomization, in the order in which they are finished. */
  private readonly buildErrors: BuildError[][] = [];
  private readonly underWay = new Set<string>();
  private inclusions = 0;
  private gaps = 0;

  /** @param path Of the kustomization file. */
  constructor(
    private readonly files: Files,
    path: string,
  ) {
    this.resources = this.accumulate(path, []);
  }

  get deployed(): Resource[] {
    return this.resources.filter(({ isLocal }) => !isLocal);
  }

  /** Some show only once the fields are worked out. */
  allBuildErrors(): BuildError[] {
    for (const resource of this.resources) if (resource.patches.length > 0) void resource.fields;
    return this.buildErrors.flat();
  }

  /** Those that no missing part could cure. */
  certainBuildErrors(): BuildError[] {
    const all = this.allBuildErrors();
    const open = new Set(this.openLayers.flatMap(({ buildErrors }) => buildErrors));
    return all.filter((error) => !open.has(error) || ['operation', 'duplicate', 'cycle'].includes(error.type));
  }

  /**
   * @param resources What a Component is given to work on.
   * @param gapsBefore How many gaps were met before the first of those.
   */
  private accumulate(path: string, resources: Resource[], gapsBefore = this.gaps): Resource[] {
    const layer = kustomizationAt(this.files, path);
    if (!layer || ++this.inclusions > MOST_INCLUSIONS) return resources;
    this.underWay.add(path);
    const { files, missedTargets, imageChanges } = this;
    const build: Accumulation = {
      files,
      folder: dirname(path),
      resources,
      buildErrors: [],
      missedTargets,
      imageChanges,
    };
    this.addResources(build, [...itemsOf(layer, 'resources'), ...itemsOf(layer, 'bases')]);
    const options = setting(layer, 'generatorOptions');
    for (const entry of itemsOf(layer, 'configMapGenerator')) generate(build, 'ConfigMap', entry, options);
    for (const entry of itemsOf(layer, 'secretGenerator')) generate(build, 'Secret', entry, options);
    this.runPlugins(build, itemsOf(layer, 'generators'));
    for (const entry of itemsOf(layer, 'components'))
      build.resources = this.include(build, entry, build.resources, gapsBefore) ?? build.resources;
    transform(build, layer);
    this.runPlugins(build, itemsOf(layer, 'transformers'));
    this.underWay.delete(path);
    this.buildErrors.push(build.buildErrors);
    if (this.gaps > gapsBefore) this.openLayers.push({ path, buildErrors: build.buildErrors });
    return build.resources;
  }

  /** Undefined if the entry names no folder with a kustomization. */
  private include(
    build: Accumulation,
    entry: Written,
    resources: Resource[],
    gapsBefore?: number,
  ): Resource[] | undefined {
    const path = textOf(entry) && kustomizationIn(this.files, resolve(build.folder, textOf(entry)));
    if (!path) return undefined;
    if (!this.underWay.has(path)) return this.accumulate(path, resources, gapsBefore);
    build.buildErrors.push({ type: 'cycle', at: entry });
    return resources;
  }

  private addResources(build: Accumulation, entries: readonly Written[]): void {
    const taken = new Set(build.resources.map(({ identity }) => keyOf(identity)));
    for (const entry of entries.filter((other) => textOf(other))) {
      if (textOf(entry) === GAP_FILE) this.gaps++;
      const own = new Set<string>();
      for (const resource of this.include(build, entry, []) ??
        resourcesIn(this.files, uriNamed(build, textOf(entry)))) {
        const key = keyOf(resource.identity);
        const { object, base } = resource.declaration;
        if (taken.has(key))
          build.buildErrors.push({
            type: 'duplicate',
            at: own.has(key) ? { object, path: [...base, 'metadata', 'name'] } : entry,
          });
        taken.add(key);
        own.add(key);
        build.resources.push(resource);
      }
    }
  }

  private runPlugins(build: Accumulation, entries: readonly Written[]): void {
    for (const entry of entries) {
      const included = this.include(build, entry, [])?.map(({ declaration }) => wholeOf(declaration.object));
      for (const plugin of included ?? documentsNamed(build, entry))
        if (textOf(plugin, 'apiVersion') === 'builtin') runBuiltIn(build, plugin);
    }
  }
}

/** @param path Of the kustomization file. */
export const simulate = sharedInSnapshot((files, path) => new SimulatedBuild(files, path));

type Declared = { object: FileObject; identity: Identity }[];
const declared = new WeakMap<FileObject[], Declared>();

export function resourcesIn(files: Files, uri: string): Resource[] {
  const [objects, documents] = [objectsOf(files, uri), documentsOf(files, uri)];
  if (!declared.has(objects)) declared.set(objects, declaredAmong(objects, documents));
  return declared
    .get(objects)!
    .map(
      ({ object, identity }) => new Resource(identity, { object, base: [], mount: [] }, () => traced(wholeOf(object))),
    );
}

function declaredAmong(objects: readonly FileObject[], documents: readonly FileObject[]): Declared {
  const known = objects.filter(({ host, kind }) => !host && kind !== FLAWED_DOCUMENT);
  const starts = new Set(objects.map(({ piece }) => piece.offset));
  // The readers pass over kinds that no rule asks about.
  const others = documents.filter(({ piece }) => !starts.has(piece.offset));
  return [...known, ...others]
    .sort((a, b) => a.piece.offset - b.piece.offset)
    .map((object) => ({
      object,
      identity: starts.has(object.piece.offset) ? identityOf(object.data) : identityInHead(object),
    }))
    .filter(({ identity }) => identity.kind && identity.name);
}

/** Spares the parsing of a CRD's schema. */
function identityInHead(object: FileObject): Identity {
  const head = identityOf(readDocument(object.piece.text.split('\nspec:', 1)[0]!).value);
  return head.version && head.kind && head.name ? head : identityOf(object.data);
}
