// Edits that may give a pod a place.
import { at, listAt, select, stringAt, type Path, type Value } from '../../../data';
import { amountOf, formatAmount } from '../../../kubernetes/resources';
import type { Fleet } from '../../../kubernetes/scheduling/fleet';
import { byLikenessTo } from '../../../kubernetes/scheduling/label-values';
import { NODE_AFFINITY, unselecting, untolerated } from '../../../kubernetes/scheduling/node-selectors';
import { REQUIRED } from '../../../kubernetes/scheduling/pod';
import type { FitError } from '../../../kubernetes/scheduling/refusal';
import type { Fix } from '../../../model/rule';
import { insert, remove, renameKey, set } from '../../../syntax/edit';
import type { Workload } from '../../../predictions/admission/workload';
import { spellings } from '../../api/shared/spelling';
import { quote } from '../../../model/wording';

export const MOST_CHOICES = 3;
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
/** These say that something is wrong with the node, or that it was made for one pod. */
const NOT_TO_TOLERATE = /^node(\.cloudprovider)?\.kubernetes\.io\/|^eks\.amazonaws\.com\/compute-type$/;
const CONTROL_PLANE = /^node-role\.kubernetes\.io\/(control-plane|controlplane|master|etcd)$|^CriticalAddonsOnly$/;

/** Its paths start at the pod's spec. */
export type Cure = Fix;

function tolerations({ written, spec }: Workload, { nodes }: Fleet): Cure[] {
  const taints = nodes
    .filter((node) => !unselecting(spec, node))
    .flatMap((node) => untolerated(spec, node.taints) ?? []);
  const chosen = new Map(taints.map((taint) => [JSON.stringify([at(taint, 'key'), at(taint, 'value')]), taint]));
  return [...chosen.values()]
    .filter((taint) => !NOT_TO_TOLERATE.test(stringAt(taint, 'key') ?? ''))
    .slice(0, MOST_CHOICES)
    .map((taint): Cure => {
      const [key, value, effect] = ['key', 'value', 'effect'].map((field) => stringAt(taint, field) ?? '') as [
        string,
        string,
        string,
      ];
      const toleration: Value = value ? { key, value, effect } : { key, operator: 'Exists', effect };
      const { length } = listAt(written, 'tolerations');
      const edit = length > 0 ? insert(['tolerations', length], toleration) : set(['tolerations'], [toleration]);
      const commandId = CONTROL_PLANE.test(key) ? 'tolerate-control-plane' : 'tolerate';
      return {
        commandId,
        id: `tolerate:${key}=${value}`,
        title: `Tolerate ${key}${value && `=${value}`}`,
        edits: [edit],
      };
    });
}

function labels({ written }: Workload, { nodes }: Fleet): Cure[] {
  const keys = [...new Set(nodes.flatMap((node) => Object.keys(node.labels)))];
  const wanted = [
    ...select(written, 'nodeSelector.*').map(({ path, value }) => ({
      key: String(path[1]),
      path,
      value,
      rekey: (key: string) => renameKey(path, key),
    })),
    ...select(written, 'nodeSelectorTerms.*.matchExpressions.*', NODE_AFFINITY)
      .filter(({ value }) => at(value, 'operator') === 'In')
      .map(({ path, value }) => ({
        key: String(at(value, 'key')),
        path: [...path, 'values', 0],
        value: at(value, 'values', 0),
        rekey: (key: string) => set([...path, 'key'], key),
      })),
  ];
  return wanted.flatMap(({ key, path, value, rekey }): Cure[] => {
    if (!keys.includes(key))
      return spellings(key, keys).map((near) => ({
        commandId: 'respell-label',
        id: `rename:${path.join()}=${near}`,
        title: `Change to ${near}`,
        edits: [rekey(near)],
      }));
    const values = [...new Set(nodes.flatMap((node) => stringAt(node.labels, key) ?? []))].sort(
      byLikenessTo(String(value)),
    );
    if (values.includes(String(value))) return [];
    const near = spellings(String(value), values);
    return (near.length > 0 ? near : values).slice(0, MOST_CHOICES).map((each) => ({
      commandId: 'change-label-value',
      id: `use:${path.join()}=${each}`,
      title: `Change to ${quote(each)}`,
      edits: [set(path, each)],
    }));
  });
}

/** Halves the request, down to an eighth of it, or of the largest node if it asks for more than that. */
function smallerRequests({ spec }: Workload, path: Path, { nodes }: Fleet): Cure[] {
  const name = String(path.at(-1));
  if (path.at(-2) !== 'requests' || !['cpu', 'memory'].includes(name)) return [];
  const step = name === 'cpu' ? 10 : 2 ** 20 * 1000;
  const request = amountOf(at(spec, ...path)) ?? 0;
  const sizes = nodes.filter((node) => !unselecting(spec, node)).map(({ allocatable }) => allocatable.get(name) ?? 0);
  const largest = Math.max(0, ...sizes);
  const cures: Cure[] = [];
  for (let half = request / 2; half >= Math.max(step, Math.min(request, largest) / 8); half /= 2) {
    if (half > largest) continue;
    const amount = formatAmount(name, Math.floor(half / step) * step);
    const title = `Request ${amount} ${name} instead of ${formatAmount(name, request)}`;
    cures.push({ id: `request-${name}:${amount}`, commandId: 'request-less', title, edits: [set(path, amount)] });
  }
  return cures;
}

function softening({ written }: Workload, path: Path): Cure[] {
  if (path[0] === 'topologySpreadConstraints')
    return [
      {
        commandId: 'prefer-spread',
        id: 'prefer-spread',
        title: 'Make the spread a preference',
        edits: [
          set([...path.slice(0, 2), 'whenUnsatisfiable'], 'ScheduleAnyway'),
          ...select(written, 'minDomains', path.slice(0, 2)).map((each) => remove(each.path)),
        ],
      },
    ];
  if (!/^pod(Anti)?Affinity$/.test(String(path[1]))) return [];
  const [holder, terms] = [path.slice(0, 2), listAt(written, ...path.slice(0, 3))];
  const preferred = [
    ...listAt(written, ...holder, PREFERRED),
    ...terms.map((podAffinityTerm) => ({ weight: 100, podAffinityTerm })),
  ];
  return [
    {
      commandId: 'prefer-affinity',
      id: 'prefer-affinity',
      title: 'Make it a preference',
      edits: [set([...holder, PREFERRED], preferred), remove([...holder, REQUIRED])],
    },
  ];
}

/** Where one target has several, the likeliest or the mildest comes first. */
export function candidatesFor(workload: Workload, { decisive }: FitError, fleet: Fleet): Cure[] {
  return [
    ...labels(workload, fleet),
    ...softening(workload, decisive.path),
    ...smallerRequests(workload, decisive.path, fleet),
    ...tolerations(workload, fleet),
  ];
}
