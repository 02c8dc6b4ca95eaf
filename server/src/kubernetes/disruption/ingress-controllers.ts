import { listAt, stringAt, type Value } from '../../data';
import { facts } from '../../ecosystem/all';
import { anyOf } from '../../ecosystem/patterns';

const IMAGE = new RegExp(`(^|/)${anyOf(facts(({ ingress }) => ingress?.images))}([:@]|$)`);
const POD_LABELS = facts(({ ingress }) => ingress?.podLabel);

/** Whether a pod carries a site's traffic. Controllers that only configure a cloud's balancer do not. */
export function isIngressController(podSpec: Value | undefined, labels: Value | undefined): boolean {
  const valueOf = (keys: string[]): string => keys.flatMap((key) => stringAt(labels, key) ?? [])[0] ?? '';
  if (POD_LABELS.some(({ keys, values }) => values.includes(valueOf(keys)))) return true;
  return IMAGE.test(stringAt(listAt(podSpec, 'containers')[0], 'image') ?? '');
}
