import { at, mapAt, stringAt, type Value } from '../data';
import { isIngressController } from './ingress-controllers';
import { isServing, type RunningPod } from './running-pod';
import { hasLabels } from './selectors';

export interface Outage {
  kind: string;
  namespace: string;
  name: string;
  /** What happens, and what to change. */
  reason: string;
  ingressController: boolean;
  localTraffic: boolean;
}

const SPREAD =
  'Spread the replicas over nodes with a topologySpreadConstraint, and add a budget with maxUnavailable: 1.';
const REPLICATE = 'Run at least two replicas on different nodes, with a budget of maxUnavailable: 1';

/** The workloads and Services whose ready pods are all among those that go, the worst first. */
export function findOutages(
  going: ReadonlySet<RunningPod>,
  pods: readonly RunningPod[],
  services: readonly Value[],
): Outage[] {
  const lost = [...going].filter(isServing);
  const surviving = pods.filter((pod) => isServing(pod) && !going.has(pod));
  const outages = [...workloadOutages(lost, surviving), ...serviceOutages(lost, surviving, services)];
  const rank = ({ ingressController, localTraffic }: Outage): number =>
    2 * Number(ingressController) + Number(localTraffic);
  return outages.sort(
    (a, b) => rank(b) - rank(a) || `${a.namespace}/${a.name}`.localeCompare(`${b.namespace}/${b.name}`),
  );
}

function* workloadOutages(lost: RunningPod[], surviving: RunningPod[]): Generator<Outage> {
  const keyOf = ({ namespace, workload }: RunningPod): string => `${workload?.kind} ${namespace}/${workload?.name}`;
  const done = new Set(surviving.map(keyOf));
  for (const pod of lost) {
    // A Job serves nobody, and runs again.
    if (!pod.workload || pod.workload.kind === 'Job' || done.has(keyOf(pod))) continue;
    done.add(keyOf(pod));
    const own = lost.filter((other) => keyOf(other) === keyOf(pod));
    yield outage({ ...pod.workload, namespace: pod.namespace }, own, false);
  }
}

function* serviceOutages(lost: RunningPod[], surviving: RunningPod[], services: readonly Value[]): Generator<Outage> {
  for (const service of services) {
    const namespace = stringAt(service, 'metadata', 'namespace') ?? 'default';
    const selector = mapAt(service, 'spec', 'selector') ?? {};
    if (Object.keys(selector).length === 0 || at(service, 'spec', 'type') === 'ExternalName') continue;
    const isBackend = (pod: RunningPod): boolean => pod.namespace === namespace && hasLabels(pod.labels, selector);
    const own = lost.filter(isBackend);
    if (own.length === 0 || surviving.some(isBackend)) continue;
    const identity = { kind: 'Service', namespace, name: stringAt(service, 'metadata', 'name') ?? '' };
    yield outage(identity, own, at(service, 'spec', 'externalTrafficPolicy') === 'Local');
  }
}

function outage(
  identity: Pick<Outage, 'kind' | 'namespace' | 'name'>,
  pods: RunningPod[],
  localTraffic: boolean,
): Outage {
  const ingressController = pods.some(({ spec, labels }) => isIngressController(spec, labels));
  const sentences = [
    pods.length === 1
      ? 'Its only ready pod is on this node.'
      : `All ${pods.length} of its ready pods are on this node.`,
    ingressController && 'This is an ingress controller: every site behind it goes down.',
    localTraffic &&
      "With externalTrafficPolicy: Local, no node passes the load balancer's health check until a new pod is ready.",
    pods.length > 1 ? SPREAD : `${REPLICATE}${ingressController ? ', or run it as a DaemonSet' : ''}.`,
  ];
  return { ...identity, reason: sentences.filter(Boolean).join(' '), ingressController, localTraffic };
}
