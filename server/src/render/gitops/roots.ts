// The declarations that nothing deploys, and the clusters that they start.
import { basename, dirname, join } from 'node:path';
import { addToList } from '../../kubernetes/label-indexes';
import { once } from '../../libraries';
import type { Build } from '../../model/build';
import type { Files } from '../../model/files';
import { fileUri, folderOf, isInside, nameOf, pathOf } from '../../model/uris';
import { KUSTOMIZATION_FILES } from '../kustomize/kustomization';
import { resourcesIn, SimulatedBuild } from '../kustomize/simulated-build';
import type { ChartFolders } from '../renderer';
import { Cluster } from './cluster';
import { FLUX_KUSTOMIZATION, HELM_RELEASE, RESOURCE_SET, type Surroundings } from './declaration';
import type { Writer } from './declared-build';
import { asDeployed, fileOf, kindOf, type Deployed } from './deployed';
import { textAt } from './fields';
import { syncOf } from './flux/instance';
import { declaredBuildsOf, isDeclaration } from './followers';
import { looseData } from './loose-data';
import type { Trees } from './trees';
import type { Writing } from './written-objects';

export interface PlanInput {
  files: Files;
  /** The URIs of the files that may hold declarations. */
  declaring: readonly string[];
  /** What the other renderers have found. */
  found: readonly Build[];
  isPartial(uri: string): boolean;
  chartFolders: ChartFolders;
  writings: ReadonlyMap<string, Writing>;
}

/** A declaration on its way into a cluster. */
export interface Step {
  object: Deployed;
  cluster: Cluster;
  hasParent: boolean;
  /** See `BuildAddress`. Unlike the cluster's key, it does not depend on the roots beside it. */
  root: string;
  start?: string;
  writer?: Writer;
}

export const clusterFolderOf = (uri: string): string | undefined => /^(.*\/clusters\/[^/]+)\//.exec(uri)?.[1];

export class Roots {
  /** For each declaration, the files that it deploys as it is written. */
  private readonly reach: Map<Deployed, string[]>;
  private readonly clusters = new Map<string, Cluster>();
  private readonly started = new Set<string>();
  /** The folders whose roots are in the cluster of their `clusters/NAME`. */
  private readonly joined = new Set<string>();

  constructor(
    private readonly input: PlanInput,
    declarations: readonly Deployed[],
    private readonly trees: Trees,
  ) {
    this.reach = new Map(declarations.map((object) => [object, reachOf(object, trees.around(object))]));
  }

  /**
   * The folders that FluxInstances sync with. Roots in one folder or under `clusters/NAME` are one cluster without that,
   * and one that another Kustomization deploys needs no second.
   */
  synced(written: readonly Deployed[]): { step: Step; reach: string[] }[] {
    const found = new Map<string, { step: Step; reach: string[] }>();
    for (const object of written.flatMap((each) => syncOf(each) ?? [])) {
      const [surroundings, path] = [this.trees.around(object), textAt(object.fields(), 'spec', 'path')];
      const top = surroundings.repositories.rootOf(path, fileOf(object));
      if (top === undefined) continue;
      const root = fileUri(join(top, path, '.')).replace(/\/$/, '');
      if (found.has(root) || clusterFolderOf(`${root}/`)) continue;
      const reach = reachOf(object, surroundings);
      const declaring = [...new Set([...this.reach.keys()].map(fileOf))].filter((uri) => reach.includes(uri));
      const isDeployed = [...this.reach.values()].some((uris) => declaring.every((uri) => uris.includes(uri)));
      if (new Set(declaring.map(folderOf)).size < 2 || isDeployed) continue;
      const cluster = new Cluster(`cluster ${root}`, nameOf(root));
      cluster.add(object);
      found.set(root, { step: { object, cluster, hasParent: false, root }, reach });
    }
    return [...found.values()];
  }

  /** Those whose files no other declaration deploys. */
  outermost(covered: ReadonlySet<string>): Step[] {
    const { reach, input } = this;
    const includers = new Map<string, Deployed[]>();
    for (const [object, uris] of reach) for (const uri of uris) addToList(includers, uri, object);
    const parents = [...reach].flatMap(([object, uris]) =>
      uris.some((uri) => input.declaring.includes(uri)) ? { object, folders: [...new Set(uris.map(folderOf))] } : [],
    );
    const hasKustomization = (folder: string): boolean => input.files.exists(`${folder}/${KUSTOMIZATION_FILES[0]}`);
    // It is left out of a kustomization whose other files are deployed, as when its line is commented out.
    const isLeftOut = (root: Deployed): boolean =>
      parents.some(
        ({ object, folders }) =>
          object !== root &&
          !reach.get(root)!.includes(fileOf(object)) &&
          folders.some((folder) => isInside(fileOf(root), folder) && hasKustomization(folder)),
      );
    return [...reach.keys()]
      .filter((object) => (includers.get(fileOf(object)) ?? []).every((other) => other === object))
      .filter((object) => !covered.has(fileOf(object)))
      .flatMap((root) => this.start(root, isLeftOut(root)));
  }

  /** Those that deploy each other, or that a patch has led the way past. Each is tested when its turn comes. */
  *remaining(isReached: (object: Deployed) => boolean): Generator<Step[]> {
    for (const [object, uris] of [...this.reach].sort(([, a], [, b]) => b.length - a.length))
      if (!isReached(object) && !this.input.isPartial(fileOf(object)))
        yield this.start(object, !uris.includes(fileOf(object)));
  }

  /** A root is applied by hand: with the overlays that have it, or else as it is written. */
  private start(root: Deployed, isLeftOut: boolean): Step[] {
    const { files, found, isPartial } = this.input;
    const uri = fileOf(root);
    const overlays = found.filter(
      (each) => !each.onlyFor && KUSTOMIZATION_FILES.includes(nameOf(each.entry)) && each.reads(uri),
    );
    if (overlays.length === 0)
      return isPartial(uri) ? [] : this.apply(uri, isLeftOut, () => resourcesIn(files, uri).map(asDeployed));
    return overlays.flatMap(({ entry, sources }) => {
      const inputs = sources.filter((source) => KUSTOMIZATION_FILES.includes(nameOf(source)));
      return this.apply(entry, isLeftOut, () =>
        new SimulatedBuild(files, pathOf(entry)).deployed.map((each) => ({ ...asDeployed(each), inputs })),
      );
    });
  }

  private apply(uri: string, isLeftOut: boolean, read: () => Deployed[]): Step[] {
    if (this.started.has(uri)) return [];
    this.started.add(uri);
    const objects = read();
    const lacksHome = objects.some((object) => kindOf(object) === FLUX_KUSTOMIZATION && !object.identity.namespace);
    const cluster = this.clusterFor(uri, objects, isLeftOut || lacksHome);
    for (const object of objects) cluster.add(object);
    const [named, { files }] = [clusterFolderOf(uri), this.input];
    const home = named ?? folderOf(uri);
    if (!cluster.beside.has(home))
      cluster.beside.set(
        home,
        once(() => looseData(files, pathOf(home), named !== undefined)),
      );
    const root = named !== undefined && cluster === this.clusters.get(named) ? named : uri;
    return objects.filter(isDeclaration).map((object) => ({ object, cluster, hasParent: false, root }));
  }

  /** Roots share a cluster if they lie under one `clusters/NAME` or in one folder, unless they are twins. */
  private clusterFor(uri: string, objects: readonly Deployed[], isDetached: boolean): Cluster {
    const named = clusterFolderOf(uri);
    const folder = isDetached ? uri : (named ?? folderOf(uri));
    const twinsOf = ({ identity: { kind, name, namespace } }: Deployed): Deployed[] =>
      this.clusters.get(folder)?.named(kind, name, namespace) ?? [];
    const declarations = objects.filter(isDeclaration);
    const pathIn = (object: Deployed): string => textAt(object.fields(), 'spec', 'path');
    const own = folderOf(uri);
    // As with clusters/prod/east and clusters/prod/west, each of which points Flux at its own folder.
    const isClusterBelow =
      named !== undefined &&
      own !== named &&
      !this.joined.has(own) &&
      declarations.some((object) => twinsOf(object).some((twin) => pathIn(twin) !== pathIn(object)));
    let key = folder;
    if (named && !isDetached && (isClusterBelow || this.clusters.has(own))) key = own;
    else if (!named && declarations.some((object) => twinsOf(object).length > 0)) key = uri;
    if (key === named) this.joined.add(own);
    const label = isDetached ? basename(dirname(pathOf(uri))) : nameOf(key);
    if (!this.clusters.has(key))
      this.clusters.set(key, new Cluster(`cluster ${fileUri(pathOf(key))}`, label, isDetached));
    return this.clusters.get(key)!;
  }
}

function reachOf(object: Deployed, surroundings: Surroundings): string[] {
  if (kindOf(object) === HELM_RELEASE) return [];
  const declaration = { ...object, fields: object.fields(), cluster: surroundings.loose };
  return declaredBuildsOf(declaration, surroundings)
    .flatMap(({ parts }) => parts)
    .flatMap(({ sources, deployed }) => {
      if (kindOf(object) !== RESOURCE_SET) return deployed ? sources : [];
      // What it makes is written in no other file, so it reaches as far as that does.
      const made = (deployed ?? []).filter((each) => isDeclaration(each) && kindOf(each) !== RESOURCE_SET);
      return made.flatMap((each) => reachOf(each, surroundings));
    });
}
