// What a cure also needs, so that a Deployment's rollout gets past the pods that run.
import { at } from '../../../data';
import type { Fleet } from '../../../kubernetes/scheduling/fleet';
import { REQUIRED } from '../../../kubernetes/scheduling/pod';
import { termsOf } from '../../../kubernetes/scheduling/pod-selectors';
import type { Context, Fix } from '../../../model/rule';
import { set } from '../../../syntax/edit';
import type { Workload } from '../../../predictions/admission/workload';
import { counted } from '../../../model/wording';
import { newPod } from '../../../predictions/schedule/prospect';
import { shortfallOf } from '../../../predictions/schedule/shortfall';

const HASH = 'pod-template-hash';

/**
 * Up to Kubernetes 1.34, a pod's going wakes only the Pending pods that shun it, and not those that it shunned, which wait
 * for a sweep. So the new pods shun the old ones in return. That bars no further node, and nothing once those have gone.
 */
function waking(fix: Fix, { object, own, specPath }: Workload, topologyKeys: string[]): Fix {
  const values = [...new Set(own.flatMap(({ labels }) => labels[HASH] ?? []))];
  // The hash of one cluster's pods does not belong in a file.
  if (object.origin.type !== 'live' || values.length === 0)
    return { ...fix, title: `${fix.title} (each step of the rollout may wait 5 minutes for the scheduler)` };
  const labelSelector = { matchExpressions: [{ key: HASH, operator: 'In', values }] };
  const terms = topologyKeys.map((topologyKey) => ({ topologyKey, labelSelector }));
  return {
    ...fix,
    title: `${fix.title}. The new pods still keep away from the old ones`,
    edits: [...fix.edits, set([...specPath, 'affinity', 'podAntiAffinity', REQUIRED], terms)],
  };
}

/** A rollout stalls if the new pods have no place beside the old ones, so some of those must go first. */
export function withWayMade(fix: Fix, changed: Workload, fleet: Fleet, context: Context): Fix {
  const { object, own, replicas } = changed;
  const running = own.filter(({ node }) => node !== undefined).length;
  const isRolling = object.kind === 'Deployment' && at(object.data, 'spec', 'strategy', 'type') !== 'Recreate';
  const count = Math.max(1, replicas - running + 1);
  if (running === 0 || !isRolling) return fix;
  const eased = shortfallOf({ ...changed, own: [], replicas: count }, { fleet }, context)
    ? {
        ...fix,
        title: `${fix.title}, and let ${counted(count, 'pod')} be unavailable`,
        edits: [...fix.edits, set(['spec', 'strategy', 'rollingUpdate', 'maxUnavailable'], count)],
      }
    : fix;
  const pod = newPod(changed, fleet, context);
  const shunning = fleet.repelling(pod).filter((other) => own.some((each) => each === other.pod));
  if (shunning.length === 0 || termsOf(pod, 'podAntiAffinity').length > 0) return eased;
  return waking(eased, changed, [...new Set(shunning.map(({ term }) => term.topologyKey))]);
}
