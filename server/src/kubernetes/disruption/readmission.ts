// A pod was admitted under the rules of its day. Its replacement meets today's.
import { at, stringAt } from '../../data';
import { policyOf, violationsOf } from '../admission/pod-security';
import { isCountedBy, quotaUsage } from '../admission/quota';
import { amountsIn } from '../resources';
import type { Census } from './census';
import type { Remark } from './drain-advice';
import type { RunningPod } from './running-pod';

export function refusalOfReplacement({ workload, namespace, spec }: RunningPod, census: Census): Remark | undefined {
  const template = at(census.object(workload.kind, workload.name, namespace), 'spec', 'template');
  const policy = policyOf(census.object('Namespace', namespace) ?? null, 'enforce', census.version);
  if (template && policy && violationsOf(template, policy.level, policy.version).length > 0)
    return {
      id: `pod-security:${policy.name}`,
      fact: `Its replacement is refused: it violates PodSecurity "${policy.name}".`,
      advice: ['admit'],
    };
  const usage = quotaUsage(spec);
  const exceeded = census.quotasIn(namespace).find((quota) => {
    const used = amountsIn(at(quota, 'status', 'used'));
    const isOver = ([key, limit]: [string, number]): boolean => Boolean(usage.get(key)) && (used.get(key) ?? 0) > limit;
    return isCountedBy(quota, spec) && [...amountsIn(at(quota, 'spec', 'hard'))].some(isOver);
  });
  const name = stringAt(exceeded, 'metadata', 'name');
  return name
    ? { id: `quota:${name}`, fact: `Its replacement is refused: the quota ${name} is exceeded.`, advice: ['admit'] }
    : undefined;
}
