import { isUnsaved, type Delivery, type Origin } from '../model/object';
import type { ClusterFacts } from '../model/scope';
import { CLAIM_KINDS, VOLUME } from '../predictions/storage/claims';
import { LIVE_FOLDER, LiveObjects } from './live';
import { ObjectScope, type Surroundings } from './queries';
import { SharingStore, Store } from './store';
import { folderOf, nameOf } from '../model/uris';
import type { Published } from './published';

// As in protocol/, which this layer may not load.
const CLUSTER_DOCUMENT = 'leadline-cluster:';
/** Whoever hands out a namespace often applies these by hand. */
const NAMESPACE_POLICIES = ['ResourceQuota', 'LimitRange'];
const SEEN_ACROSS_TABS = [VOLUME, ...CLAIM_KINDS];

/** Decides which scope a document belongs to, and what each scope sees around it. */
export class ScopeAssignment {
  private cluster?: ClusterFacts;
  private readonly scopes = new Map<string, ObjectScope>();
  private readonly everything = new Store();
  private readonly saved = new Store();
  private readonly unsaved = new Store();
  private readonly definitions = new Store();
  private readonly clusterDocuments = new Map<string, ObjectScope>();
  private roots: readonly string[] = [];

  constructor(
    private readonly browsed: Store,
    private readonly rootOf: (uri: string) => string | undefined,
    private readonly published?: Published,
    readonly live = new LiveObjects(),
    readonly counterparts = new LiveObjects(new Store()),
    /** The CRDs that .leadline.yaml names. */
    readonly namedDefinitions = new Store(),
  ) {}

  /** The same roots and cluster, with no documents. */
  emptyCopy(): ScopeAssignment {
    const copy = new ScopeAssignment(
      this.browsed,
      this.rootOf,
      this.published,
      this.live,
      this.counterparts,
      this.namedDefinitions,
    );
    copy.roots = this.roots;
    copy.cluster = this.cluster;
    return copy;
  }

  /** Every document must be placed again after this. */
  setRoots(roots: readonly string[]): void {
    this.roots = roots;
    this.scopes.clear();
  }

  /** @param renderOf For a render, the kustomization or chart that it comes from. */
  assign(uri: string, renderOf?: string, delivery?: Delivery): { origin: Origin; scope: ObjectScope } {
    if (renderOf !== undefined) {
      const root = this.rootOf(renderOf);
      const scope = this.scope(delivery?.cluster ?? uri, 'render', root === undefined ? [] : [root]);
      // A file that stands alone is given as its own entry.
      if (root !== undefined && renderOf !== uri) scope.surroundings.sharesDefinitions = this.definitions;
      if (delivery?.cluster) scope.surroundings.alsoShared = NAMESPACE_POLICIES;
      if (nameOf(renderOf) === 'Chart.yaml') scope.surroundings.crdFolder = `${folderOf(renderOf)}/crds`;
      return { origin: { type: 'render', uri, folder: uri, delivery }, scope };
    }
    if (uri.startsWith(CLUSTER_DOCUMENT)) {
      const scope = this.clusterDocuments.get(uri) ?? new ObjectScope({ outer: [], live: this.browsed });
      this.clusterDocuments.set(uri, scope);
      return { origin: { type: 'file', uri, folder: LIVE_FOLDER }, scope };
    }
    // An unsaved buffer is probably meant for the project, while a file outside it may be about any cluster.
    if (isUnsaved(uri))
      return { origin: { type: 'file', uri, folder: uri }, scope: this.scope(uri, 'tab', this.roots) };
    const folder = folderOf(uri);
    return { origin: { type: 'file', uri, folder }, scope: this.scope(this.rootOf(uri) ?? folder, 'files') };
  }

  /** Every verdict must be forgotten after this. */
  setCluster(cluster: ClusterFacts | undefined): void {
    this.cluster = cluster;
    if (!cluster) for (const objects of [this.live, this.counterparts]) objects.clear();
    for (const { surroundings } of this.scopes.values()) Object.assign(surroundings, this.liveSurroundings());
  }

  private scope(key: string, type: 'files' | 'tab' | 'render', outerRoots: readonly string[] = []): ObjectScope {
    let scope = this.scopes.get(key);
    if (!scope) {
      const outer = outerRoots.map((root) => this.scope(root, 'files').store);
      const acrossTabs = { files: [this.unsaved], tab: [this.unsaved, this.saved], render: [] }[type];
      const shared = type === 'tab' ? this.unsaved : this.saved;
      const store = new SharingStore([[this.everything], [shared, type === 'render' ? [] : SEEN_ACROSS_TABS]]);
      const isRoot = this.roots.includes(key);
      const surroundings = {
        outer,
        acrossTabs,
        everything: this.everything,
        published: this.published,
        definitions: [...(isRoot || outer.length > 0 ? [this.definitions] : []), this.namedDefinitions],
        sharesDefinitions: isRoot ? this.definitions : undefined,
      };
      this.scopes.set(key, (scope = new ObjectScope({ ...surroundings, ...this.liveSurroundings() }, store)));
    }
    return scope;
  }

  private liveSurroundings(): Omit<Surroundings, 'outer'> {
    const { cluster } = this;
    return { cluster, live: cluster && this.live.store, counterparts: cluster && this.counterparts.store };
  }
}
