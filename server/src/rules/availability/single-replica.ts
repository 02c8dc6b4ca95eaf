import { at, mapAt } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { isIngressController } from '../../kubernetes/disruption/ingress-controllers';
import { podSpecPath } from '../../kubernetes/kinds';
import { addDocument, set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { looksWhole, podLabels } from '../../predictions/pods';
import { selectedWorkloads } from '../../predictions/selected';
import { defineRule, editsTo, type Fix } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { budgetsOver, loadBalancersOver } from './shared/selecting';
import { fewestReplicas, nearest, REPLICATED_KINDS, type Replicas } from '../../predictions/availability/workloads';

const say = defineMessages({
  oneReplica:
    "This {role} {has} one replica{behind}, so draining its node takes {affected} down. A rollout's surge can add a node and leave this pod alone on the old one, which the autoscaler then removes. Run two on different nodes with a budget, or use a DaemonSet.",
});

export default defineRule({
  id: 'availability/single-replica',
  severity: 'warning',
  summary: 'An ingress controller, or a workload behind a `Local` load balancer, has one replica.',
  explanation: `
Eviction has no surge: when the pod's node is drained or scaled away, the site is down until a new pod is ready. With
\`externalTrafficPolicy: Local\` it also waits for the load balancer's health check, which only that node passed.

A rollout makes this likely. Its surge pod may not fit, so the autoscaler adds a node. The old node is left nearly empty
except for the controller, and the autoscaler removes it.

Run two or more replicas on different nodes with a budget of \`maxUnavailable: 1\`, or run the controller as a DaemonSet.
An autoscaler's minimum counts as the replicas. An ingress controller with no LoadBalancer Service in the workspace is an info.
Other single replicas are not reported.`,
  kinds: REPLICATED_KINDS,
  reads: 'scope',
  live: LIVE_WORKLOADS,
  *check(workload, { scope }) {
    if (!looksWhole(workload) || at(workload.data, 'metadata', 'ownerReferences')) return;
    const replicas = fewestReplicas(workload, scope);
    if (replicas?.count !== 1) return;
    const isIngress = isIngressController(at(workload.data, ...podSpecPath(workload.kind)), podLabels(workload));
    const balancers = nearest(loadBalancersOver(workload, scope), workload).filter((service) =>
      isServedOnlyBy(workload, service, scope),
    );
    const local = balancers.find(({ data }) => at(data, 'spec', 'externalTrafficPolicy') === 'Local');
    const service = local ?? balancers[0];
    if (!isIngress && !local) return;

    const isScaled = replicas.object !== workload;
    const behind = service ? ` behind the ${local ? 'Local ' : ''}load balancer of ${describe(service)}` : '';
    yield {
      path: at(workload.data, 'spec', 'replicas') === undefined ? ['metadata', 'name'] : ['spec', 'replicas'],
      severity: service ? 'warning' : 'info',
      ...say.oneReplica({
        role: isIngress ? 'ingress controller' : 'workload',
        has: isScaled ? 'can scale down to' : 'has',
        behind,
        affected: isIngress ? 'every site behind it' : 'it',
      }),
      related: [
        ...(service
          ? [
              {
                object: service,
                path: ['spec', local ? 'externalTrafficPolicy' : 'type'],
                message: 'The load balancer',
              },
            ]
          : []),
        ...(isScaled ? [{ object: replicas.object, path: replicas.path, message: "The autoscaler's minimum" }] : []),
      ],
      fixes: fixes(workload, replicas, scope),
    };
  },
});

function isServedOnlyBy(workload: KubeObject, service: KubeObject, scope: Scope): boolean {
  const backends = selectedWorkloads(
    scope,
    { matchLabels: mapAt(service.data, 'spec', 'selector')! },
    service.namespace,
  );
  const serves = ({ kind, data }: KubeObject): boolean =>
    (REPLICATED_KINDS.includes(kind) || kind === 'DaemonSet') && !at(data, 'metadata', 'ownerReferences');
  return !backends.beside(workload).some((other) => other.name !== workload.name && serves(other));
}

function fixes(workload: KubeObject, { object, path }: Replicas, scope: Scope): Fix[] {
  const { kind, data, name = '' } = workload;
  const raise = editsTo(
    object,
    set(path, 2),
    ...(at(object.data, 'spec', 'maxReplicas') === 1 ? [set(['spec', 'maxReplicas'], 2)] : []),
  );
  const selector = kind === 'ReplicationController' ? undefined : mapAt(data, 'spec', 'selector');
  const labelSelector = selector ?? { matchLabels: podLabels(workload) };
  const spec = podSpecPath(kind);
  const isSpread = at(data, ...spec, 'topologySpreadConstraints') ?? at(data, ...spec, 'affinity', 'podAntiAffinity');
  const constraint = {
    maxSkew: 1,
    topologyKey: 'kubernetes.io/hostname',
    whenUnsatisfiable: 'ScheduleAnyway',
    labelSelector,
  };
  const spread = isSpread ? [] : [set([...spec, 'topologySpreadConstraints'], [constraint])];
  const namespace = at(data, 'metadata', 'namespace');
  const budget = {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: { name, ...(namespace ? { namespace } : {}) },
    spec: { maxUnavailable: 1, selector: labelSelector },
  };
  const needsBudget = nearest(budgetsOver(workload, scope), workload).length === 0;
  return [
    ...(needsBudget
      ? [
          {
            id: 'spread-with-budget',
            title: 'Run 2 replicas, spread over nodes, with a disruption budget',
            edits: [...raise, ...spread, addDocument(budget)],
          },
        ]
      : []),
    ...(isSpread ? [] : [{ id: 'spread', title: 'Run 2 replicas, spread over nodes', edits: [...raise, ...spread] }]),
    { id: 'more-replicas', title: 'Run 2 replicas', edits: raise },
  ];
}
