import { at, listAt, select, type Path, type Value } from '../../../data';
import { facts } from '../../../ecosystem/all';
import type { Message } from '../../../model/message';
import { mayShareNamespace } from '../../../model/object';
import type { Fix, Report } from '../../../model/rule';
import type { Index, Scope } from '../../../model/scope';
import { addDocument, remove, set } from '../../../syntax/edit';
import { nearMiss } from '../../../near-miss';
import { quote } from '../../../model/wording';

const ACCOUNT_MAKERS = facts((product) => product.accountMakers);

/** Objects that have a tool make another one, under `KIND NAME`. */
const makers: Index = {
  kinds: ['Application.argoproj.io', 'HelmRelease.helm.toolkit.fluxcd.io', ...ACCOUNT_MAKERS.map(({ kind }) => kind)],
  keys({ kind, data }) {
    const maker = ACCOUNT_MAKERS.find((each) => each.kind === kind);
    if (maker) return maker.makes(data);
    const makesNamespace =
      at(data, 'spec', 'install', 'createNamespace') === true ||
      listAt(data, 'spec', 'syncPolicy', 'syncOptions').includes('CreateNamespace=true');
    const fields = makesNamespace ? ['spec.targetNamespace', 'spec.destination.namespace'] : [];
    return fields.flatMap((field) => select(data, field)).map(({ value }) => `Namespace ${value}`);
  },
};

/** Another build of the workspace may make it. */
export function isMade(kind: string, name: string, namespace: string | undefined, scope: Scope): boolean {
  const namesakes = [...scope.inCluster(kind, name), ...scope.inWorkspace(kind, name)];
  return (
    namesakes.some((each) => mayShareNamespace(each.namespace, namespace)) ||
    scope.find(makers, `${kind} ${name}`).length > 0
  );
}

const indexes = Object.fromEntries(
  ['Namespace', 'ServiceAccount', 'PriorityClass', 'RuntimeClass'].map((kind): [string, Index] => [
    kind,
    { kinds: [kind], keys: ({ namespace = '' }) => [...new Set(['', namespace])] },
  ]),
);

interface Missing {
  kind: string;
  path: Path;
  name: string;
  namespace?: string;
  /** What creates it, if a name is all that takes. */
  made?: Value;
}

export function missingReport({ kind, path, name, namespace, made }: Missing, said: Message, scope: Scope): Report {
  const names = scope.find(indexes[kind]!, namespace ?? '').flatMap((each) => each.name ?? []);
  const respelt = [nearMiss(name, names) ?? []].flat().map((near): Fix => ({
    id: 'change-name',
    commandId: 'respell-name',
    title: `Change to ${quote(near)}`,
    edits: [set(path, near)],
  }));
  const create = {
    commandId: 'create-missing' as const,
    title: `Create the ${kind}`,
    words: ['kubectl', 'create', kind.toLowerCase(), name, ...(namespace ? ['-n', namespace] : [])],
  };
  return {
    path,
    ...said,
    fixes: [
      ...respelt,
      ...(made && kind !== 'Namespace' ? [{ id: 'add', title: `Add the ${kind}`, edits: [addDocument(made)] }] : []),
      ...(made
        ? []
        : [{ id: 'remove', commandId: 'drop-name' as const, title: `Run without a ${kind}`, edits: [remove(path)] }]),
    ],
    commands: made ? [create] : [],
  };
}
