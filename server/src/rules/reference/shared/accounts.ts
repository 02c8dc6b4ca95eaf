import { at, listAt, stringAt } from '../../../data';
import { POD_KINDS, podSpecPath } from '../../../kubernetes/kinds';
import type { KubeObject } from '../../../model/object';
import type { Index } from '../../../model/scope';

export const BINDINGS = ['RoleBinding', 'ClusterRoleBinding'];
export const DEFAULT = 'default';

export function accountOf({ kind, data }: KubeObject): string {
  const spec = at(data, ...podSpecPath(kind));
  return stringAt(spec, 'serviceAccountName') || stringAt(spec, 'serviceAccount') || DEFAULT;
}

export const bySubject: Index = {
  kinds: BINDINGS,
  keys: ({ data }) => [...new Set(listAt(data, 'subjects').flatMap((subject) => stringAt(subject, 'name') ?? []))],
};
export const byAccount: Index = { kinds: POD_KINDS, keys: (workload) => [accountOf(workload)] };
