// Edits that may give a pod a place. Each is offered only if it does.
import { at, listAt, select, stringAt, type Path, type Value } from '../../../data';
import { amountOf, formatAmount } from '../../../kubernetes/resources';
import type { Fleet } from '../../../kubernetes/scheduling/fleet';
import { NODE_AFFINITY, unselecting, untolerated } from '../../../kubernetes/scheduling/node-selectors';
import { REQUIRED } from '../../../kubernetes/scheduling/pod';
import type { Refusal } from '../../../kubernetes/scheduling/refusal';
import type { Fix } from '../../../model/rule';
import { insert, remove, renameKey, set, type DataEdit } from '../../../syntax/edit';
import type { Workload } from '../../admission/shared/workload';
import { spellings } from '../../api/shared/spelling';
import { edited } from '../../kubectl';
import { counted, quote } from '../../wording';

const MOST_CHOICES = 3;
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
/** These say that something is wrong with the node, or that it was made for one pod. */
const NOT_TO_TOLERATE = /^node(\.cloudprovider)?\.kubernetes\.io\/|^eks\.amazonaws\.com\/compute-type$/;
const CONTROL_PLANE = /^node-role\.kubernetes\.io\/(control-plane|controlplane|master|etcd)$|^CriticalAddonsOnly$/;

/** Its paths start at the pod's spec. */
type Cure = Fix;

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
      return { commandId, title: `Tolerate ${key}${value && `=${value}`}`, edits: [edit] };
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
    ...select(written, 'nodeSelectorTerms.*.matchExpressions.*.values.0', NODE_AFFINITY).map(({ path, value }) => {
      const keyPath = [...path.slice(0, -2), 'key'];
      return { key: String(at(written, ...keyPath)), path, value, rekey: (key: string) => set(keyPath, key) };
    }),
  ];
  return wanted.flatMap(({ key, path, value, rekey }): Cure[] => {
    if (!keys.includes(key))
      return spellings(key, keys).map((near) => ({
        commandId: 'respell-label',
        title: `Change to ${near}`,
        edits: [rekey(near)],
      }));
    const values = [...new Set(nodes.flatMap((node) => stringAt(node.labels, key) ?? []))].sort();
    if (values.includes(String(value))) return [];
    const near = spellings(String(value), values);
    return (near.length > 0 ? near : values).slice(0, MOST_CHOICES).map((each) => ({
      commandId: 'change-label-value',
      title: `Change to ${quote(each)}`,
      edits: [set(path, each)],
    }));
  });
}

/** Halves the request, a few times. */
function smallerRequests({ spec }: Workload, path: Path): Cure[] {
  const name = String(path.at(-1));
  if (path.at(-2) !== 'requests' || !['cpu', 'memory'].includes(name)) return [];
  const step = name === 'cpu' ? 10 : 2 ** 20 * 1000;
  return [2, 4, 8].flatMap((divisor): Cure | [] => {
    const amount = Math.floor((amountOf(at(spec, ...path)) ?? 0) / divisor / step) * step;
    return amount > 0
      ? { commandId: 'request-less', title: `Request less ${name}`, edits: [set(path, formatAmount(name, amount))] }
      : [];
  });
}

function softening({ written }: Workload, path: Path): Cure[] {
  if (path[0] === 'topologySpreadConstraints')
    return [
      {
        commandId: 'prefer-spread',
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
      title: 'Make it a preference',
      edits: [set([...holder, PREFERRED], preferred), remove([...holder, REQUIRED])],
    },
  ];
}

/** A rollout stalls if the new pods have no place beside the old ones, so some of those must go first. */
function withWayMade(fix: Fix, changed: Workload, works: (changed: Workload) => boolean): Fix {
  const { object, own, replicas } = changed;
  const running = own.filter(({ node }) => node !== undefined).length;
  const isRolling = object.kind === 'Deployment' && at(object.data, 'spec', 'strategy', 'type') !== 'Recreate';
  const count = Math.max(1, replicas - running + 1);
  if (running === 0 || !isRolling) return fix;
  // Old pods that shun their fellows keep the new ones off their nodes too.
  const isShunned = fix.edits.some(({ path }) => path?.includes('podAntiAffinity'));
  if (!isShunned && works({ ...changed, own: [], replicas: count })) return fix;
  return {
    ...fix,
    title: `${fix.title}, and let ${counted(count, 'pod')} be unavailable`,
    edits: [...fix.edits, set(['spec', 'strategy', 'rollingUpdate', 'maxUnavailable'], count)],
  };
}

export function curesFor(
  workload: Workload,
  { decisive }: Refusal,
  fleet: Fleet,
  works: (changed: Workload) => boolean,
): Fix[] {
  const { specPath, spec } = workload;
  const candidates = [
    ...labels(workload, fleet),
    ...softening(workload, decisive.path),
    ...smallerRequests(workload, decisive.path),
    ...tolerations(workload, fleet),
  ];
  const offered = new Map<string, Fix>();
  for (const cure of candidates) {
    const { title, edits } = cure;
    if (offered.has(title)) continue;
    // Admission has added tolerations after those that are written.
    const onAdmitted = edits.map((edit) =>
      edit.op === 'set' && edit.path.join() === 'tolerations'
        ? insert(['tolerations', 0], listAt(edit.value)[0]!)
        : edit,
    );
    const changed = { ...workload, spec: edited(spec, onAdmitted) as Workload['spec'], rollsOut: true };
    // A StatefulSet replaces no running pod until the others have started beside them.
    const stalls = workload.object.kind === 'StatefulSet' && !works({ ...changed, rollsOut: false });
    if (stalls || !works(changed)) continue;
    const inObject = edits.map((edit) => ({ ...edit, path: [...specPath, ...edit.path!] }) as DataEdit);
    offered.set(title, withWayMade({ ...cure, edits: inObject }, changed, works));
  }
  return [...offered.values()];
}
