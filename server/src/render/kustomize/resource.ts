import type { Path } from '../../data';
import type { Member } from '../../model/build';
import type { Identity } from '../../model/identity';
import type { Fragment } from '../../model/provenance';
import { childOf, plain, type Traced } from '../../provenance/traced';
import type { Written } from '../../provenance/written';

/** Kustomize takes every other kind to be namespaced, custom ones too. */
const CLUSTER_WIDE = new Set(
  `APIService CSIDriver CSINode CertificateSigningRequest ClusterRole ClusterRoleBinding ComponentStatus
  CustomResourceDefinition FlowSchema IngressClass MutatingWebhookConfiguration Namespace Node PersistentVolume
  PodSecurityPolicy PriorityClass PriorityLevelConfiguration RuntimeClass StorageClass ValidatingWebhookConfiguration
  VolumeAttachment`.split(/\s+/),
);

export const isBuiltIn = ({ group }: Identity): boolean =>
  !group.includes('.') || /(?<!x-|gateway\.networking\.)k8s\.io$/.test(group);

export const isClusterWide = (identity: Identity): boolean => CLUSTER_WIDE.has(identity.kind) && isBuiltIn(identity);

export const effectiveNamespace = (identity: Identity): string =>
  isClusterWide(identity) ? '' : (identity.namespace ?? 'default');

/** The same for two identities that kustomize takes for one. */
export const keyOf = (identity: Identity): string =>
  [identity.group, identity.version, identity.kind, effectiveNamespace(identity), identity.name].join('/');

/** One object on its way through the layers. Its identity is always current. Its fields are worked out when read. */
export class Resource {
  readonly earlier: Identity[];
  readonly changes: Fragment[] = [];
  readonly aims: Written[] = [];
  /** The JSON patches and replacements that work on it, which may also move or remove fields. */
  readonly patches: Written[] = [];
  /** A generator made it, so a hash may end its name. */
  isGenerated = false;
  private readonly edits: ((root: Traced) => void)[] = [];
  private root?: Traced;
  private applied = 0;

  constructor(
    public identity: Identity,
    readonly declaration: Fragment,
    private readonly start: () => Traced,
  ) {
    this.earlier = [identity];
  }

  get fields(): Traced {
    this.root ??= this.start();
    while (this.applied < this.edits.length) this.edits[this.applied++]!(this.root);
    return this.root;
  }

  /** The same, but not kept, since they are many times the size of the text. Edits that can fail run only once. */
  get passingFields(): Traced {
    if (this.root || this.isGenerated || this.patches.length > 0) return this.fields;
    const root = this.start();
    for (const edit of this.edits) edit(root);
    return root;
  }

  get member(): Member {
    const { identity, earlier, declaration, changes, aims } = this;
    const namespace = isClusterWide(identity) ? undefined : identity.namespace;
    return { identity: { ...identity, namespace }, earlier, declaration, changes, aims };
  }

  /** It configures the build and is not deployed. */
  get isLocal(): boolean {
    const path = ['metadata', 'annotations', 'config.kubernetes.io/local-config'];
    const isAnnotated = [this.declaration, ...this.changes].some(({ object }) =>
      object.piece.text.includes('local-config'),
    );
    return isAnnotated && (plain(childOf(this.fields, ...path)) ?? 'false') !== 'false';
  }

  edit(apply: (root: Traced) => void): void {
    this.edits.push(apply);
  }

  changedBy({ object, path }: Written, mount: Path): void {
    this.changes.push({ object, base: path, mount });
  }

  becomes(change: Partial<Identity>): void {
    const { kind, name, namespace } = this.identity;
    const next = { ...this.identity, ...change };
    if (next.kind !== kind || next.name !== name || next.namespace !== namespace) this.earlier.push(next);
    this.identity = next;
  }

  wasEver(identity: Identity): boolean {
    return this.earlier.some((other) => other.name === identity.name && keyOf(other) === keyOf(identity));
  }
}
