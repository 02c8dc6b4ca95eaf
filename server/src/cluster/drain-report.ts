import type { Outage, PodOutcome } from '../kubernetes/drain';
import type { Block } from '../markup';
import { counted, listed } from '../rules/wording';
import type { DrainReport } from './drain';

const describeOutage = ({ kind, namespace, name, reason }: Outage): string => `${kind} ${namespace}/${name}: ${reason}`;
const describePod = ({ namespace, name, reason }: PodOutcome): string => `${namespace}/${name}: ${reason}`;

/** The worst comes first. */
export function describeDrain({ node, pods, outages, scaleDown, unknown }: DrainReport): Block[] {
  const section = (heading: string, list: string[]): Block[] => (list.length > 0 ? [{ heading }, { list }] : []);
  const count = (outcome: PodOutcome['outcome']): number => pods.filter((pod) => pod.outcome === outcome).length;
  const caused = (...causes: PodOutcome['cause'][]): PodOutcome[] => pods.filter(({ cause }) => causes.includes(cause));
  const names = (of: PodOutcome[]): string[] =>
    of.length > 0
      ? [
          listed(
            of.map(({ namespace, name }) => `${namespace}/${name}`),
            200,
          ),
        ]
      : [];

  const verdict =
    outages.length > 0
      ? `It causes ${counted(outages.length, 'outage')}.`
      : 'No workload or Service that Leadline can see loses its last ready pod.';
  return [
    { heading: `What happens if ${node} goes?` },
    {
      paragraph: `${verdict} Of ${counted(pods.length, 'pod')}: ${count('blocked')} blocked, ${count('evicted')} evicted, ${count('left')} left running.`,
    },
    ...section('Not known, so not counted', unknown),
    ...section('Goes down', outages.map(describeOutage)),
    ...section('Held by a disruption budget', caused('budget', 'shared-budget').map(describePod)),
    ...section('Needs a flag, and is lost or loses data', caused('flag').map(describePod)),
    ...section(
      'Keeps an autoscaler from removing the node',
      scaleDown.map(({ autoscaler, subject, reason }) => `${autoscaler}, ${subject}: ${reason}`),
    ),
    ...section('Evicted at once', names(caused(undefined).filter(({ outcome }) => outcome === 'evicted'))),
    ...section(
      'Left running (drain needs --ignore-daemonsets)',
      names(pods.filter(({ outcome }) => outcome === 'left')),
    ),
  ];
}
