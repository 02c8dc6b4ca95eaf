import { at, hasUnknown, listAt, mapAt, type Value } from '../../data';
import { needsSurge } from '../../kubernetes/rollouts';
import { allowedValues, nodesAllowedBy } from '../../kubernetes/scheduling/contradictions';
import { hostPortsOf } from '../../kubernetes/scheduling/filters/room';
import { HOSTNAME, unselecting, untolerated } from '../../kubernetes/scheduling/node-selectors';
import { termsOf } from '../../kubernetes/scheduling/pod-selectors';
import { matchesSelector } from '../../kubernetes/selectors';
import { defineRule } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { nodeAutoscalerIn } from '../../predictions/schedule/autoscaler';
import { stalledRollout } from '../../predictions/admission/surge';
import { workloadOf, type Workload } from '../../predictions/admission/workload';
import { isFinal } from '../../graph/deployed';
import { podLabels } from '../../predictions/pods';
import { fleetIn, isPredictable, SCHEDULE_NEEDS } from '../../predictions/schedule/prospect';
import { counted } from '../../model/wording';
import type { KubeObject } from '../../model/object';

/** Labels whose value changes from one release to the next. */
const REVISION_LABELS = ['app.kubernetes.io/version', 'helm.sh/chart', 'version', 'chart', 'revision'];

const keysOf = (selector: Value | undefined): string[] => [
  ...Object.keys(mapAt(selector, 'matchLabels') ?? {}),
  ...listAt(selector, 'matchExpressions').map((expression) => String(at(expression, 'key'))),
];

export default defineRule({
  id: 'availability/no-room-to-roll',
  severity: 'warning',
  summary: "A Deployment's pods take every place that their host port or anti-affinity allows, so no update can start.",
  explanation: `
A rolling update of up to three replicas starts a new pod before it stops an old one. If the old pods hold the host port on every
node that the selectors allow, or their anti-affinity excludes each node, the new pod stays Pending. The first deploy works, and every later one hangs.

Set \`maxUnavailable: 1\`, or use the Recreate strategy. The places are counted from the selectors, or from the cluster's nodes.
Once the pods run, \`schedule/no-node\` checks the rollout.`,
  kinds: ['Deployment'],
  reads: 'scope',
  live: SCHEDULE_NEEDS,
  *check(object, { scope }) {
    const workload = mayExcludeItself(object) && isFinal(object) ? workloadOf(object, scope) : undefined;
    if (!workload || workload.own.length > 0 || !isPredictable(workload)) return;
    const { replicas } = workload;
    if (hasUnknown(['strategy', 'replicas'].map((key) => at(object.data, 'spec', key) ?? null))) return;
    if (!needsSurge(object.kind, object.data, replicas)) return;
    const full = exclusions(workload).find(({ key }) => placesBy(key, workload, scope) === replicas);
    if (!full) return;
    const places = counted(replicas, full.key === HOSTNAME ? 'node' : 'place');
    yield {
      ...stalledRollout(
        workload,
        `that stays Pending: ${full.cause}, and there ${replicas > 1 ? 'are' : 'is'} only ${places} for them.`,
      ),
      severity: 'warning',
    };
  },
});

/** Admission adds neither a host port nor an anti-affinity, so most Deployments need not be admitted here. */
function mayExcludeItself({ data }: KubeObject): boolean {
  const spec = mapAt(data, 'spec', 'template', 'spec') ?? {};
  return Boolean(at(spec, 'affinity', 'podAntiAffinity') ?? spec.hostNetwork) || hostPortsOf(spec).length > 0;
}

/** The node labels for each value of which only one of its pods can run, old or new. */
function exclusions({ object, spec, namespace = '' }: Workload): { key: string; cause: string }[] {
  const pod = { namespace, labels: podLabels(object), spec };
  const repelling = termsOf(pod, 'podAntiAffinity').filter(
    ({ selector, namespaces, path }) =>
      namespaces.includes(namespace) &&
      matchesSelector(selector, pod.labels) &&
      // With these a pod repels only those of its own revision.
      !at(spec, ...path, 'matchLabelKeys') &&
      !keysOf(selector).some((key) => REVISION_LABELS.includes(key)),
  );
  return [
    ...hostPortsOf(spec).map(({ port }) => ({ key: HOSTNAME, cause: `each pod needs host port ${port}` })),
    ...repelling.map(({ topologyKey: key }) => ({ key, cause: `its anti-affinity allows one pod for each ${key}` })),
  ];
}

function placesBy(key: string, { spec }: Workload, scope: Scope): number | undefined {
  const named = allowedValues(nodesAllowedBy(spec), key);
  if (named) return named.length;
  const fleet = fleetIn(scope);
  if (!fleet || nodeAutoscalerIn(fleet, scope)) return undefined;
  const values = fleet.nodes
    .filter((node) => !unselecting(spec, node) && !untolerated(spec, node.taints))
    .map(({ labels, name }) => labels[key] ?? (key === HOSTNAME ? name : undefined));
  // A node without the label is in no domain, and takes any number.
  return values.includes(undefined) ? undefined : new Set(values).size;
}
