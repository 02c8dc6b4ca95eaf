// `{}` where a list is wanted, and `[]` where a map is. Mostly both mean "nothing", and in a policy they need not.
import { listAt, type Path, type Value } from '../../../data';
import type { Schema } from '../../../kubernetes/api/schema';
import type { KubeObject } from '../../../model/object';
import type { Fix } from '../../../model/rule';
import { set } from '../../../syntax/edit';

export function emptyListFixes(object: KubeObject, path: Path, item: Schema): Fix[] {
  const change = (title: string, list: Value[]): Fix => ({
    id: list.length > 0 ? 'one-empty-item' : 'no-items',
    title,
    edits: [set(path, list)],
  });
  const type = /\.NetworkPolicy(Ingress|Egress)Rule$/.exec(item.name ?? '')?.[1];
  if (type) {
    const traffic = `${type === 'Ingress' ? 'incoming' : 'outgoing'} traffic`;
    const types = listAt(object.data, 'spec', 'policyTypes');
    const isRestricted = types.length > 0 ? types.includes(type) : type === 'Ingress';
    return [
      change(`Change to one empty rule, which allows all ${traffic}`, [{}]),
      change(`Change to [], which ${isRestricted ? 'allows no' : 'does not restrict'} ${traffic}`, []),
    ];
  }
  if (item.name?.endsWith('.NetworkPolicyPeer')) return [change('Change to [], which matches every address', [])];
  if (item.name?.endsWith('.NetworkPolicyPort')) return [change('Change to [], which matches every port', [])];
  // In a custom resource, an empty item may well mean "everything".
  const mayMeanOneItem = item.type === 'object' && !item.name && !item.required?.length;
  return mayMeanOneItem
    ? [change('Change to [], a list with no items', []), change('Change to a list with one empty item', [{}])]
    : [change('Change to []', [])];
}

export function emptyMapFix(path: Path, { properties }: Schema): Fix {
  const isSelector = properties?.matchLabels !== undefined;
  return {
    id: 'empty-map',
    title: isSelector ? 'Change to {}, which selects everything' : 'Change to {}',
    edits: [set(path, {})],
  };
}
