import { autoscalerOf, NODE_AUTOSCALERS } from '../../kubernetes/scheduling/autoscalers';
import type { Fleet } from '../../kubernetes/scheduling/fleet';
import type { Scope } from '../../model/scope';

/** What adds nodes, as an object that configures it or else the cluster shows. */
export function nodeAutoscalerIn(fleet: Fleet, scope: Scope): string | undefined {
  return NODE_AUTOSCALERS.find(({ kind }) => kind && scope.all(kind).length > 0)?.name ?? autoscalerOf(fleet);
}
