// Edits of data as kubectl commands on live objects. Leadline only prints them.
import { join } from 'shlex';
import { at, listAt, stringAt, type Path, type Value } from '../data';
import type { Command, CommandId } from '../model/command';
import type { KubeObject } from '../model/object';
import { editValue, type DataEdit, type Edit } from '../syntax/edit';
import { listed, quote } from '../model/wording';

export type Target = Pick<KubeObject, 'kind' | 'name' | 'namespace'> & { data: Value };

/** These get merge patches, which also work on an object of which a pasted text shows only a part. */
const STORAGE_TYPES: Record<string, string> = { PersistentVolumeClaim: 'pvc', PersistentVolume: 'pv' };

/** These cure by giving something up, or by a statement that only the person can vouch for. */
const LAST_RESORTS: readonly CommandId[] = [
  'fewer-replicas',
  'tolerate-control-plane',
  'lower-level',
  'overstate-volume',
];

const pointer = (path: Path): string =>
  path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

export function edited(data: Value, edits: readonly Edit[]): Value {
  return (edits as DataEdit[]).reduce((before, edit) => editValue(before, edit), data);
}

function jsonPatch(data: Value, edits: readonly DataEdit[]): Value[] {
  return edits.map((edit): Value => {
    const { path } = edit;
    const before = data;
    data = editValue(data, edit);
    if (edit.op === 'remove') return { op: 'remove', path: pointer(path) };
    if (edit.op === 'rename')
      return { op: 'move', from: pointer(path), path: pointer([...path.slice(0, -1), edit.key]) };
    // A patch makes no parents, so it starts at the first level that is missing.
    const missing = path.findIndex((_, depth) => at(before, ...path.slice(0, depth + 1)) == null);
    const target = missing < 0 ? path : path.slice(0, missing + 1);
    return {
      op: missing < 0 && edit.op === 'set' ? 'replace' : 'add',
      path: pointer(target),
      value: at(data, ...target)!,
    };
  });
}

/** For edits that set or remove whole fields. */
function mergePatch(edits: readonly DataEdit[]): Value {
  return edited(
    {},
    edits.map((edit) => ({ op: 'set', path: edit.path, value: 'value' in edit ? edit.value : null })),
  );
}

export class Kubectl {
  /** @param flags They aim kubectl at the cluster that was read. */
  constructor(private readonly flags: readonly string[] = []) {}

  run(...words: string[]): string {
    return join(['kubectl', ...this.flags, ...words]);
  }

  /** On several objects of one kind. */
  onAll(
    kind: string,
    names: readonly string[],
    namespace: string | undefined,
    verb: string,
    ...words: string[]
  ): string {
    const type = STORAGE_TYPES[kind] ?? kind.toLowerCase();
    return this.run(verb, type, ...names, ...(namespace ? ['-n', namespace] : []), ...words);
  }

  on({ kind, name = '', namespace }: Target, verb: string, ...words: string[]): string {
    return this.onAll(kind, [name], namespace, verb, ...words);
  }

  patch(target: Target, edits: readonly Edit[]): string {
    const [type, patch] =
      target.kind in STORAGE_TYPES
        ? ['merge', mergePatch(edits as DataEdit[])]
        : ['json', jsonPatch(target.data, edits as DataEdit[])];
    return this.on(target, 'patch', `--type=${type}`, '-p', JSON.stringify(patch));
  }

  /** Fails unless they are still in this phase, so that a command that is run late does no harm. */
  ifStill(phase: string, kind: string, names: readonly string[], namespace?: string): string {
    return this.onAll(kind, names, namespace, 'wait', `--for=jsonpath={.status.phase}=${phase}`, '--timeout=0');
  }

  /** If a pod has gone already, kubectl would wait for ever on the one that a StatefulSet makes under its name. */
  deletePods(names: readonly string[], namespace?: string): string {
    return this.onAll('Pod', names, namespace, 'delete', '--ignore-not-found', '--wait=false');
  }

  /** kubectl reads the whole object, so nothing that Leadline does not keep is lost. */
  recreate(target: Target, edits: readonly Edit[], deletion = [this.on(target, 'delete')]): string[] {
    return [
      `saved=$(${this.patch(target, edits)} --dry-run=client -o json)`,
      ...deletion,
      `printf %s "$saved" | ${this.run('create', '-f', '-')}`,
    ];
  }

  /** Claim templates cannot be edited. The new StatefulSet adopts the pods and claims that the old one leaves. */
  recreateAroundPods(statefulSet: Target, edits: readonly Edit[]): string[] {
    return this.recreate(statefulSet, edits, [this.on(statefulSet, 'delete', '--cascade=orphan')]);
  }

  events(target: Target): Command {
    return { id: 'see-events', title: 'See its events', command: this.on(target, 'describe'), removes: false };
  }
}

/** @param effects What else it does, for the title. */
export function command(
  { id, title, removes }: Omit<Command, 'command'>,
  effects: readonly string[],
  steps: readonly string[],
): Command {
  const whole = effects.length > 0 ? `${title} (${effects.join('; ')})` : title;
  return { id, title: whole, command: steps.join(' && '), removes };
}

/** `the pods "a" and "b"`. None is left out. */
export function named(noun: string, names: readonly string[]): string {
  return `the ${noun}${names.length > 1 ? 's' : ''} ${listed(names.map(quote), Infinity)}`;
}

/** The object that would undo a change to this one. */
export function controllerOf({ data }: Target): { kind: string; name: string } | undefined {
  const owner = listAt(data, 'metadata', 'ownerReferences').find((each) => at(each, 'controller') === true);
  return owner ? { kind: stringAt(owner, 'kind') ?? '', name: stringAt(owner, 'name') ?? '' } : undefined;
}

/** The harmless first. Where there is none, `look`, which only reads, stands before the others. */
export function harmlessFirst(cures: readonly Command[], look: Command): Command[] {
  const cost = ({ id, removes }: Command): number => (LAST_RESORTS.includes(id) ? 2 : Number(removes));
  const sorted = cures.toSorted((a, b) => cost(a) - cost(b));
  return sorted[0] && cost(sorted[0]) === 0 ? sorted : [look, ...sorted];
}
