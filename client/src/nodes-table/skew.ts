import type { NodeSummary } from '../../../server/src/protocol';

/** The version that kubelets are held against, and whose it is. */
export interface SkewReference {
  version: string;
  owner: 'the API server' | 'the newest control-plane node';
}

export interface Skew {
  summary: string;
  message: string;
}

const CONTROL_PLANE_ROLES = ['control-plane', 'controlplane', 'master'];
const FIRST_MINOR_ALLOWED_THREE_BEHIND = 25;

function minorOf(version: string): number | undefined {
  const minor = /^v?1\.(\d+)/.exec(version)?.[1];
  return minor === undefined ? undefined : Number(minor);
}

export function skewReference(
  serverVersion: string | undefined,
  nodes: Iterable<NodeSummary>,
): SkewReference | undefined {
  if (serverVersion && minorOf(serverVersion) !== undefined) return { version: serverVersion, owner: 'the API server' };
  // An upgrade takes control-plane nodes one at a time, so the older ones say nothing against the newest.
  const [version] = [...nodes]
    .filter(({ roles }) => roles.some((role) => CONTROL_PLANE_ROLES.includes(role)))
    .map((node) => node.version)
    .filter((candidate) => minorOf(candidate) !== undefined)
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  return version === undefined ? undefined : { version, owner: 'the newest control-plane node' };
}

/** Undefined for a kubelet that is supported, or that cannot be judged. */
export function skewOf(kubeletVersion: string, reference: SkewReference | undefined): Skew | undefined {
  const kubelet = minorOf(kubeletVersion);
  const server = reference && minorOf(reference.version);
  if (!reference || kubelet === undefined || server === undefined) return undefined;
  const other = `${reference.owner} (${reference.version})`;
  if (kubelet > server) {
    const message = `Kubelet ${kubeletVersion} is newer than ${other}. Kubernetes supports no kubelet newer than the API server: upgrade the control plane first.`;
    return { summary: 'Kubelet too new', message };
  }
  const allowed = kubelet < FIRST_MINOR_ALLOWED_THREE_BEHIND ? 2 : 3;
  if (server - kubelet <= allowed) return undefined;
  const message = `Kubelet ${kubeletVersion} is ${server - kubelet} minor versions behind ${other}. Kubernetes supports ${allowed}: upgrade or replace this node.`;
  return { summary: 'Kubelet too old', message };
}

export function describeReference(reference: SkewReference | undefined): string {
  return reference
    ? `Kubelets are compared with ${reference.owner}, ${reference.version}.`
    : 'Leadline cannot check version skew: neither the API server’s version nor a control-plane node is known. Run "kubectl version" to compare them yourself.';
}
