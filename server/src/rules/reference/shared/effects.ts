import type { Reference } from '../../../kubernetes/references';
import type { KubeObject } from '../../../model/object';
import { quote } from '../../../model/wording';

export const isSubject = ({ path }: Reference): boolean => path[0] === 'subjects';

export const nameOf = ({ kind, name }: Reference): string => `${kind.split('.')[0]} ${quote(name)}`;

/** What comes of a reference that finds nothing, with Kubernetes' own words where it has some. */
export function effectOf(object: KubeObject, reference: Reference): string {
  const { kind, name, path } = reference;
  if (object.kind.endsWith('Binding')) return 'this binding grants nothing' + (isSubject(reference) ? ' to it' : '');
  if (/^(scaleT|t)argetRef$/.test(String(path[1]))) return 'this autoscaler scales nothing';
  if (kind === 'Service') return 'requests to it fail';
  if (path.includes('tls')) return 'its certificate is not served';
  const words = `"${kind.toLowerCase()} ${quote(name)} not found"`;
  if (kind === 'ServiceAccount') return `no pod is created: ${words}`;
  return `the pod ${kind === 'PersistentVolumeClaim' ? 'stays Pending' : 'does not start'}: ${words}`;
}
