// What keeps a workload's pods Pending in any cluster.
import { isDeepStrictEqual } from 'node:util';
import { at, hasUnknown, stringAt, type Path, type Value } from '../../../data';
import {
  allowedValues,
  alternativesIn,
  both,
  contradictedLabel,
  nodesAllowedBy,
  type Alternatives,
} from '../../../kubernetes/scheduling/contradictions';
import { hostPortsOf } from '../../../kubernetes/scheduling/filters/room';
import { HOSTNAME, NODE_AFFINITY } from '../../../kubernetes/scheduling/node-selectors';
import type { Pod, PodClaim } from '../../../kubernetes/scheduling/pod';
import { termsOf, type Term } from '../../../kubernetes/scheduling/pod-selectors';
import { matchesSelector } from '../../../kubernetes/selectors';
import { defineMessages } from '../../../model/message';
import type { Context, Report } from '../../../model/rule';
import { remove, set } from '../../../syntax/edit';
import type { Workload } from '../../../predictions/admission/workload';
import { nearest } from '../../../predictions/availability/workloads';
import { podLabels } from '../../../predictions/pods';
import { CLAIM, VOLUME } from '../../../predictions/storage/claims';
import { counted, listed, quote } from '../../../model/wording';
import { ordinalClaims, sharedClaims } from '../../../predictions/schedule/pod-claims';
import { fieldOf } from '../../../predictions/schedule/prospect';

const VOLUME_AFFINITY = ['spec', 'nodeAffinity', 'required'];
const PENDING = 'Its pods stay Pending in any cluster';
const VOLUME_NEEDS = 'the volume {volume} of the claim {claim} needs {key} to be {needed}';

const say = defineMessages({
  noSuchNode: `${PENDING}: no node can have the label {key} as {sides} for it.`,
  noDaemonPod: 'It gets no pod in any cluster: no node can have the label {key} as {sides} for it.',
  tiedAway: `Its pods cannot start: ${VOLUME_NEEDS}, and the pod is tied to {own}.`,
  volumeAway: `Its pods stay Pending: ${VOLUME_NEEDS}, and the pod is restricted to {own}.`,
  drawnAndRepelled: '{who}: its affinity and its anti-affinity name the same pods and the same {topologyKey}.',
  tooFewPlaces: 'Only {count} of its {replicas} pods can run, and the rest stay Pending: {cause}.',
  bypassedBinding:
    'nodeName bypasses the scheduler, and the claim {claim} waits for the scheduler (WaitForFirstConsumer), so it stays Pending.',
});

const shown = (values: Value[] | undefined): string =>
  values?.length ? listed(values.map(quote), 4, 'or') : 'other values';

/** Where the pod says what the label must be. */
function pathOfLabel({ written }: Workload, key: string): Path {
  return at(written, 'nodeSelector', key) === undefined ? NODE_AFFINITY : ['nodeSelector', key];
}

function ownSelectors(workload: Workload, allowed: Alternatives): Report | undefined {
  const key = contradictedLabel(allowed);
  if (key === undefined) return undefined;
  const path = fieldOf(workload, pathOfLabel(workload, key));
  const sides =
    at(workload.spec, 'nodeSelector', key) === undefined
      ? 'its node affinity asks'
      : 'its nodeSelector and its node affinity ask';
  return {
    path,
    key: path.at(-1) !== key,
    ...(workload.object.kind === 'DaemonSet' ? say.noDaemonPod : say.noSuchNode)({ key, sides }),
  };
}

function volumeAway(
  workload: Workload,
  allowed: Alternatives,
  claim: PodClaim,
  { scope }: Context,
): Report | undefined {
  const { object, spec, specPath } = workload;
  const reach = alternativesIn(at(claim.volume, ...VOLUME_AFFINITY));
  const name = stringAt(claim.volume, 'metadata', 'name') ?? '';
  const related = nearest(scope.named(VOLUME, name), object).map((volume) => ({
    object: volume,
    path: VOLUME_AFFINITY,
    key: true,
    message: 'Where the volume is',
  }));
  const report = (path: Path, key: string, saying: typeof say.volumeAway, own: string): Report => {
    const [only, other] = allowedValues(reach, key) ?? [];
    const canMove = only !== undefined && other === undefined && typeof at(object.data, ...path) === 'string';
    return {
      path,
      key: typeof at(object.data, ...path) === 'object',
      ...saying({ volume: quote(name), claim: quote(claim.name), key, needed: shown(allowedValues(reach, key)), own }),
      related,
      fixes: canMove
        ? [{ id: `use:${String(only)}`, title: `Change to ${quote(only)}`, edits: [set(path, only)] }]
        : [],
    };
  };
  const node = stringAt(spec, 'nodeName');
  // A node's name and its hostname label often differ by a domain.
  const hosts = allowedValues(reach, HOSTNAME)?.map((host) => String(host).split('.')[0]);
  if (node && hosts?.length && !hosts.includes(node.split('.')[0]))
    return {
      ...report([...specPath, 'nodeName'], HOSTNAME, say.tiedAway, quote(node)),
      severity: 'warning',
    };
  const key = contradictedLabel(reach) === undefined ? contradictedLabel(both(allowed, reach)) : undefined;
  if (key === undefined) return undefined;
  return report(fieldOf(workload, pathOfLabel(workload, key)), key, say.volumeAway, shown(allowedValues(allowed, key)));
}

function drawnAndRepelled(workload: Workload, pod: Pod): Report | undefined {
  const isSame = (a: Term, b: Term): boolean => isDeepStrictEqual({ ...a, path: [] }, { ...b, path: [] });
  const term = termsOf(pod, 'podAntiAffinity').find((each) =>
    termsOf(pod, 'podAffinity').some((other) => isSame(each, other)),
  );
  // The first pod of a group is excused from its affinity.
  if (!term || (matchesSelector(term.selector, pod.labels) && workload.replicas < 2)) return undefined;
  const who = matchesSelector(term.selector, pod.labels) ? 'All its pods but one stay Pending' : PENDING;
  return {
    path: fieldOf(workload, [...term.path, 'topologyKey']),
    ...say.drawnAndRepelled({ who, topologyKey: term.topologyKey }),
  };
}

function tooFewPlaces(workload: Workload, pod: Pod, allowed: Alternatives, claims: PodClaim[]): Report | undefined {
  const { replicas, object } = workload;
  if (object.kind === 'DaemonSet') return undefined;
  const shunning = termsOf(pod, 'podAntiAffinity').filter(
    ({ selector, namespaces }) => namespaces.includes(pod.namespace) && matchesSelector(selector, pod.labels),
  );
  const limits = [
    ...shunning.map(({ topologyKey: key }) => ({ key, cause: `its anti-affinity allows one for each ${key}` })),
    ...hostPortsOf(pod.spec).map(({ port }) => ({ key: HOSTNAME, cause: `each needs port ${port} of its node` })),
  ];
  const counts = limits.flatMap(({ key, cause }) => {
    const values = allowedValues(allowed, key);
    return values
      ? { count: values.length, cause: `${cause}, and its selectors and volumes allow only ${shown(values)}` }
      : [];
  });
  const single = claims.find(({ isForOnePod, isEphemeral }) => isForOnePod && !isEphemeral);
  if (single) counts.push({ count: 1, cause: `the ${CLAIM} ${quote(single.name)} is ReadWriteOncePod` });
  const [fewest] = counts.sort((a, b) => a.count - b.count);
  if (!fewest || fewest.count === 0 || fewest.count >= replicas) return undefined;
  const isScaled = at(object.data, 'spec', 'replicas') === replicas;
  return {
    path: fieldOf(workload, []),
    ...say.tooFewPlaces({ count: fewest.count, replicas, cause: fewest.cause }),
    fixes: isScaled
      ? [
          {
            id: 'fewer-replicas',
            title: `Run ${counted(fewest.count, 'replica')}`,
            edits: [set(['spec', 'replicas'], fewest.count)],
          },
        ]
      : [],
  };
}

function bypassedBinding({ spec, specPath }: Workload, claims: PodClaim[]): Report | undefined {
  const waiting = claims.find((claim) => claim.waitsForPod && claim.volume === undefined);
  if (!spec.nodeName || !waiting) return undefined;
  const path = [...specPath, 'nodeName'];
  return {
    path,
    severity: 'warning',
    ...say.bypassedBinding({ claim: quote(waiting.name) }),
    fixes: [
      {
        id: 'select-by-label',
        title: 'Select the node by its label',
        edits: [set([...specPath, 'nodeSelector', HOSTNAME], spec.nodeName), remove(path)],
      },
    ],
  };
}

export function contradictionIn(workload: Workload, context: Context): Report | undefined {
  const { object, namespace = '', spec, replicas } = workload;
  if (replicas === 0 && object.kind !== 'DaemonSet') return undefined;
  const pod = { namespace, labels: podLabels(object), spec };
  const allowed = nodesAllowedBy(spec);
  const shared = sharedClaims(workload, context).filter(({ volume }) => !hasUnknown(at(volume, ...VOLUME_AFFINITY)));
  const first = ordinalClaims(workload, Number(at(object.data, 'spec', 'ordinals', 'start') ?? 0), context);
  const claims = [...shared, ...(first ?? ordinalClaims(workload, undefined, context)!)];
  let [reach, away] = [allowed, undefined as Report | undefined];
  for (const claim of claims.filter(({ volume }) => volume !== undefined)) {
    away ??= volumeAway(workload, reach, claim, context);
    if (shared.includes(claim)) reach = both(reach, alternativesIn(at(claim.volume, ...VOLUME_AFFINITY)));
  }
  const own = ownSelectors(workload, allowed);
  if (object.kind === 'DaemonSet') return own && { ...own, severity: 'info' };
  return (
    own ??
    away ??
    bypassedBinding(workload, claims) ??
    (spec.nodeName ? undefined : (drawnAndRepelled(workload, pod) ?? tooFewPlaces(workload, pod, reach, shared)))
  );
}
