import { at } from '../../../data';
import { isCountedBy, quotaUsage } from '../../../kubernetes/admission/quota';
import { addTo, amountsIn, formatAmount } from '../../../kubernetes/resources';
import { defineMessages } from '../../../model/message';
import type { KubeObject } from '../../../model/object';
import type { Report } from '../../../model/rule';
import { LIVE_POD, type Index, type Scope } from '../../../model/scope';
import { set } from '../../../syntax/edit';
import { runningPod } from '../../../predictions/admission/own-pods';
import { WORKLOAD_KINDS } from '../../../predictions/admission/workload';

const byNamespace: Index = { kinds: [LIVE_POD], keys: ({ namespace = '' }) => [namespace] };

const say = defineMessages({
  belowUse:
    'The pods of this namespace in {cluster} already use {key}={amount}. They stay, but one that stops is not replaced.',
});

/** A quota below what runs. Workloads beside it may shrink, and have findings of their own if they do not. */
export function* checkTightening({ data, namespace, origin }: KubeObject, scope: Scope): Generator<Report> {
  const cluster = scope.cluster();
  if (!cluster || !namespace || WORKLOAD_KINDS.some((kind) => scope.inFolder(kind, origin.folder).length > 0)) return;
  const used = new Map<string, number>();
  for (const { spec, finished } of scope.inCluster(byNamespace, namespace).map(runningPod))
    if (!finished && isCountedBy(data, spec)) addTo(used, quotaUsage(spec));
  for (const [key, limit] of amountsIn(at(data, 'spec', 'hard'))) {
    if ((used.get(key) ?? 0) <= limit) continue;
    const [path, amount] = [['spec', 'hard', key], formatAmount(key, used.get(key)!)];
    yield {
      path,
      ...say.belowUse({ cluster: cluster.context, key, amount }),
      fixes: [{ id: 'raise-quota', title: `Allow ${amount}`, edits: [set(path, amount)] }],
    };
  }
}
