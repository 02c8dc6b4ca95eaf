import { listAt, stringAt, type Value } from '../../data';
import { facts } from '../../ecosystem/all';
import { anyOf } from '../../ecosystem/patterns';

const IMAGE = new RegExp(`(^|/)${anyOf(facts(({ ingress }) => ingress?.images))}([:@]|$)`);
const GATEWAY_LABELS = facts(({ ingress }) => ingress?.podLabels);

/** Whether a pod carries a site's traffic. Controllers that only configure a cloud's balancer do not. */
export function isIngressController(podSpec: Value | undefined, labels: Value | undefined): boolean {
  if (GATEWAY_LABELS.includes(stringAt(labels, 'istio') ?? stringAt(labels, 'app') ?? '')) return true;
  return IMAGE.test(stringAt(listAt(podSpec, 'containers')[0], 'image') ?? '');
}
