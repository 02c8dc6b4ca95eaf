import { APIS } from '../../kubernetes/api/served';
import { dnsSubdomain } from '../../kubernetes/api/validation/formats';
import { isNearMiss } from '../../near-miss';

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.lastIndexOf('/')));
}

const OWN_GROUPS = new Set(APIS.map(({ apiVersion }) => groupOf(apiVersion)));

/** Kubernetes itself defines all the kinds of this group. Many other groups end in k8s.io too. */
export function isOwnApi(apiVersion: string): boolean {
  return apiVersion === 'v1' || (groupOf(apiVersion) !== '' && OWN_GROUPS.has(groupOf(apiVersion)));
}

/** A CustomResourceDefinition could serve it: its group is a domain with a dot, and its version starts as versions do. */
export function mayBeCustom(apiVersion: string): boolean {
  const group = groupOf(apiVersion);
  return group.includes('.') && dnsSubdomain(group) === undefined && /\/v[a-z0-9-]+$/.test(apiVersion);
}

export function isMistypedGroup(written: string, known: string): boolean {
  const withoutNumbers = (group: string): string => group.replace(/-?\d+/g, '');
  return written !== known && (isNearMiss(written, known) || withoutNumbers(written) === withoutNumbers(known));
}
