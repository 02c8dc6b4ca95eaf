import { addToList } from '../../kubernetes/label-indexes';
import { mayShareNamespace } from '../../model/object';
import type { Deployed } from './deployed';

/** The objects that the declarations under one root deploy. */
export class Cluster {
  /** Something out of sight deploys to it too, such as another repository. */
  isOpen = false;
  /** The namespaces that get objects from out of sight. Undefined stands for any. */
  readonly unseenIn = new Set<string | undefined>();
  /** What stands beside its roots with nothing to deploy it, and so is applied by hand as they are. */
  readonly beside = new Map<string, () => readonly Deployed[]>();
  private readonly byKind = new Map<string, Deployed[]>();
  private readonly byName = new Map<string, Deployed[]>();
  private readonly others = new Map<string, Cluster>();

  /**
   * @param isDetached Nothing in sight deploys its root, though something seems meant to, and may add to it.
   * @param route The names of the remote clusters on the way from its root, and its own last.
   */
  constructor(
    readonly key: string,
    readonly label: string,
    readonly isDetached = false,
    readonly route: readonly string[] = [],
  ) {}

  add(object: Deployed): void {
    const { kind, name } = object.identity;
    addToList(this.byKind, kind, object);
    addToList(this.byName, `${kind} ${name}`, object);
  }

  mayHaveUnseenIn(namespace: string | undefined): boolean {
    return [...this.unseenIn].some((each) => mayShareNamespace(each, namespace));
  }

  all(kind: string): readonly Deployed[] {
    return this.byKind.get(kind) ?? [];
  }

  named(kind: string, name: string, namespace?: string): Deployed[] {
    const found = this.byName.get(`${kind} ${name}`) ?? [];
    return found.filter(({ identity }) => mayShareNamespace(identity.namespace, namespace));
  }

  /** The ConfigMap or Secret of this name beside its roots, if there is just one. */
  namedBeside(kind: string, name: string, namespace?: string): Deployed | undefined {
    const found = [...this.beside.values()]
      .flatMap((read) => read())
      .filter(({ identity }) => identity.kind === kind && identity.name === name)
      .filter(({ identity }) => mayShareNamespace(identity.namespace, namespace));
    return found.length === 1 ? found[0] : undefined;
  }

  /** A cluster that this one's controller deploys to. With no name, this one. */
  reaching(name: string): Cluster {
    if (name && !this.others.has(name))
      this.others.set(name, new Cluster(`${this.key} ${name}`, name, this.isDetached, [...this.route, name]));
    return this.others.get(name) ?? this;
  }
}
