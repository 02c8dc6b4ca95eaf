import { isDeepStrictEqual } from 'node:util';
import { at, startsWithPath, type Path, type Value } from '../../data';
import type { FileObject } from '../../model/file-object';
import type { Files } from '../../model/files';
import { identityOf, type Identity } from '../../model/identity';
import type { Landing, Provenance } from '../../model/provenance';
import { simulate } from './simulated-build';
import { GENERATED_SUFFIX } from '../../kubernetes/generated-names';
import { isSameItem } from './merge-patch';
import { keyOf, type Resource } from './resource';
import { childOf, plain, type Traced } from '../../provenance/traced';
import { below, valueOf, type Written } from '../../provenance/written';

/** Finds the resource, patch or kustomization entry behind a field of an overlay's output. */
export class OverlayProvenance implements Provenance {
  /** A render is kept for long, and this is several times its size. */
  private byIdentity?: WeakRef<Map<string, Resource>>;

  /** @param path Of the kustomization file. */
  constructor(
    private readonly files: Files,
    private readonly path: string,
    private readonly deployedAs = (identity: Identity): Identity => identity,
  ) {}

  sourceOf(rendered: FileObject): FileObject | undefined {
    const declaration = this.resourceOf(rendered)?.declaration;
    return declaration?.base.length === 0 ? declaration.object : undefined;
  }

  land(rendered: FileObject, path: Path): Landing | undefined {
    const resource = this.resourceOf(rendered);
    if (!resource) return undefined;
    const written = writerOf(resource.fields, rendered.data, path);
    const wanted = at(rendered.data, ...path);
    const changes = resource.changes.filter(({ mount }) => startsWithPath(path, mount));
    const isAsDeclared = written.object === resource.declaration.object && !resource.isGenerated;
    return {
      ...written,
      exact: wanted !== undefined && isDeepStrictEqual(valueOf(written), wanted),
      isSoleSource: isAsDeclared && changes.length === 0 && resource.patches.length === 0,
      alsoFrom: [...changes, ...resource.patches].map(({ object }) => object.origin.uri),
    };
  }

  private resourceOf({ data }: FileObject): Resource | undefined {
    let byIdentity = this.byIdentity?.deref();
    if (!byIdentity) this.byIdentity = new WeakRef((byIdentity = this.resourcesByIdentity()));
    const identity = identityOf(data);
    const unhashed = byIdentity.get(keyOf({ ...identity, name: identity.name.replace(GENERATED_SUFFIX, '') }));
    return byIdentity.get(keyOf(identity)) ?? (unhashed?.isGenerated ? unhashed : undefined);
  }

  private resourcesByIdentity(): Map<string, Resource> {
    const { resources } = simulate(this.files, this.path);
    const keyed = (identity: Identity, one: Resource): [string, Resource] => [keyOf(this.deployedAs(identity)), one];
    return new Map([
      // Versions of kustomize differ in whether they set the namespace of what a chart makes.
      ...resources.map((one) => keyed({ ...one.identity, namespace: one.earlier[0]!.namespace }, one)),
      ...resources.map((one) => keyed(one.identity, one)),
    ]);
  }
}

/** For a field that is missing: what removed it, or else where it would go. */
function writerOf(root: Traced, data: Value, path: Path): Written {
  let node = root;
  for (const [depth, step] of path.entries()) {
    const item = at(data, ...path.slice(0, depth + 1));
    const child = childOf(node, typeof step === 'number' ? positionIn(node, path[depth - 1], item, step) : step);
    if (!child) return node.removed?.get(step) ?? below(node.from, ...path.slice(depth));
    node = child;
  }
  const wanted = at(data, ...path);
  const writers = [node.from, ...(node.merged ?? [])];
  const whole = writers.findLast((writer) => isDeepStrictEqual(valueOf(writer), wanted));
  // Every patch passes through the large maps, but one that touches a selector or a list has a say in all of it.
  const isOneValue = path.at(-1) !== 'metadata' && (Array.isArray(wanted) || isFlat(wanted));
  return whole ?? (isOneValue ? writers.at(-1)! : node.from);
}

const isFlat = (value: Value | undefined): boolean =>
  Object.values(value ?? {}).every((child) => typeof child !== 'object');

/** Versions of kustomize differ in the order of a merged list. */
function positionIn(list: Traced, name: Path[number] | undefined, item: Value | undefined, index: number): number {
  const items = plain(list);
  const isIt = (other: Value | undefined): boolean => isSameItem(name, other, item) || isDeepStrictEqual(other, item);
  if (!Array.isArray(items) || isIt(items[index]) || !items.some(isIt)) return index;
  return items.findIndex(isIt);
}
