import type { NameField } from './rows';
import type { Path } from '../../data';
import { GENERATED_SUFFIX } from '../../kubernetes/generated-names';
import type { Relation } from '../../kubernetes/references';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import type { Index, Scope } from '../../model/scope';
import { beside, isBeside } from '../deployed';
import { resolveName, scopeOf, workspaceOf } from '../resolve';
import { likeNamed } from './like-names';
import { secretMakers } from './makers';

export const byHashedName: Index = {
  kinds: ['ConfigMap', 'Secret'],
  keys: ({ name = '', origin }) =>
    origin.type === 'render' && GENERATED_SUFFIX.test(name)
      ? [origin.folder, `${origin.folder} ${name.replace(GENERATED_SUFFIX, '')}`]
      : [],
};

/** What there is of one name, near and far. The doubts and the evidence share it. */
export class NameSearch {
  readonly relation: Relation;
  readonly path: Path;
  private inScope?: KubeObject[];
  private inWorkspace?: readonly KubeObject[];
  private alike?: { found: ReturnType<typeof likeNamed> };

  constructor(
    readonly from: KubeObject,
    readonly asks: NameField,
    readonly scope: Scope,
  ) {
    this.relation = asks.relation;
    this.path = asks.path;
  }

  isInReach({ namespace }: KubeObject): boolean {
    return mayShareNamespace(namespace, this.asks.namespace);
  }

  get targets(): readonly KubeObject[] {
    return (this.inScope ??= resolveName(this.asks, scopeOf(this.scope)));
  }

  /** What it finds in its own folder or render, templates too. */
  get beside(): readonly KubeObject[] {
    return resolveName(this.asks, () => this.own);
  }

  /** The resources of the scope that have a controller make this Secret, in any namespace. */
  get makers(): readonly KubeObject[] {
    return this.asks.kind === 'Secret' ? this.scope.find(secretMakers, this.asks.name) : [];
  }

  /** Those of the whole workspace. */
  get allMakers(): readonly KubeObject[] {
    return this.asks.kind === 'Secret' ? this.scope.inWorkspace(secretMakers, this.asks.name) : [];
  }

  /** Whether something that cannot be read as a whole object may supply the target. */
  get mayComeFromElsewhere(): boolean {
    return this.scope.templates(this.asks.kind, { name: this.asks.name }).length > 0 || this.makers.length > 0;
  }

  /** In any namespace of the workspace, but for other environments of the referrer. */
  get namesakes(): readonly KubeObject[] {
    const { from, asks, scope } = this;
    return (this.inWorkspace ??= workspaceOf(from, scope)(asks.kind, asks.name));
  }

  /** The namesakes that would do, if they were deployed with the referrer. */
  get supplied(): KubeObject[] {
    // A source of this very render says nothing of where its object ends up.
    const isOwnSource = (other: KubeObject): boolean =>
      other.partial && this.from.origin.type === 'render' && !other.namespace && this.own.length > 0;
    return resolveName(this.asks, () => this.namesakes).filter((other) => !isOwnSource(other));
  }

  /** What the render generates under this name, with a hash. */
  get hashed(): KubeObject | undefined {
    const { from, asks, scope } = this;
    return scope.inWorkspace(byHashedName, `${from.origin.folder} ${asks.name}`).find(({ kind }) => kind === asks.kind);
  }

  /** Of a name that finds nothing: what has or makes it beside the referrer, and so in another namespace. */
  get misplaced(): KubeObject | undefined {
    return this.own[0] ?? this.allMakers.find((maker) => isBeside(maker, this.from));
  }

  get likeNamed(): ReturnType<typeof likeNamed> {
    return (this.alike ??= { found: likeNamed(this.from, this.asks, this.scope) }).found;
  }

  private get own(): readonly KubeObject[] {
    return beside(this.from, this.asks.kind, this.scope, this.asks.name);
  }
}
