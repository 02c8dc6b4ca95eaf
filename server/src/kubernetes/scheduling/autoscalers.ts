import { stringAt } from '../../data';
import { facts } from '../../ecosystem/all';
import type { Fleet } from './fleet';

export const NODE_AUTOSCALERS = facts((product) => product.nodeAutoscaler).sort(
  (a, b) => (b.priority ?? 0) - (a.priority ?? 0),
);

const known = new WeakMap<Fleet, string | undefined>();

function look({ nodes, pods }: Fleet): string | undefined {
  const labels = [...new Set(nodes.flatMap((node) => Object.keys(node.labels)))];
  const found =
    NODE_AUTOSCALERS.find(({ nodeLabelKey }) => nodeLabelKey && labels.some((key) => nodeLabelKey.test(key))) ??
    NODE_AUTOSCALERS.find(
      ({ nodeLabel }) => nodeLabel && nodes.some((node) => node.labels[nodeLabel.key] === nodeLabel.value),
    ) ??
    NODE_AUTOSCALERS.find(({ nodeName }) => nodeName && nodes.some(({ name }) => nodeName.test(name)));
  if (found) return found.name;
  for (const { spec } of pods) {
    const running = NODE_AUTOSCALERS.find(({ image }) => image?.test(stringAt(spec, 'containers', 0, 'image') ?? ''));
    if (running) return running.name;
  }
  return undefined;
}

/** What adds nodes to this cluster, if that shows. One that a cloud runs out of sight does not. */
export function autoscalerOf(fleet: Fleet): string | undefined {
  if (!known.has(fleet)) known.set(fleet, look(fleet));
  return known.get(fleet);
}
