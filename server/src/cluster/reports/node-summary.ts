import { join } from 'shlex';
import { at, listAt, mapAt, stringAt, type Value } from '../../data';
import type { LiveKind } from '../../kubernetes/cluster/resources';
import { nodeAddresses } from '../../kubernetes/nodes';
import type { NodeSummary } from '../../protocol';
import type { LiveFindings } from '../../analysis/cluster-link';
import { IN_CLUSTER } from '../client/kubeconfig';

export const NODE_VIEW_KINDS: readonly LiveKind[] = ['Node'];

const ROLE_PREFIX = 'node-role.kubernetes.io/';
const PRESSURE = /Pressure$|^NetworkUnavailable$/;

/** They aim an offered command at the cluster that is shown, whatever the current context is. */
export function kubectlFlags(kubeconfig: string | undefined, context: string): string[] {
  if (context === IN_CLUSTER && !kubeconfig) return [];
  return [...(kubeconfig ? [`--kubeconfig=${kubeconfig}`] : []), `--context=${context}`];
}

export function summarise({ object, findings }: LiveFindings, flags: string[]): NodeSummary {
  const { data } = object;
  const labels = Object.entries(mapAt(data, 'metadata', 'labels') ?? {}).map(
    ([key, value]) => [key, String(value)] as const,
  );
  const conditions = listAt(data, 'status', 'conditions').map((entry) => ({
    type: stringAt(entry, 'type') ?? '',
    status: at(entry, 'status'),
  }));
  const ready = conditions.find(({ type }) => type === 'Ready')?.status;
  const roles = labels.flatMap(([key, value]) =>
    key.startsWith(ROLE_PREFIX) ? key.slice(ROLE_PREFIX.length) : key === 'kubernetes.io/role' ? value : [],
  );
  return {
    name: object.name ?? '',
    status: ready === 'True' ? 'Ready' : ready === 'False' ? 'NotReady' : 'Unknown',
    cordoned: at(data, 'spec', 'unschedulable') === true,
    roles: [...new Set(roles)].sort(),
    version: stringAt(data, 'status', 'nodeInfo', 'kubeletVersion') ?? '',
    internalIPs: nodeAddresses(data, 'InternalIP').map(({ address }) => address),
    externalIPs: nodeAddresses(data, 'ExternalIP').map(({ address }) => address),
    labels: Object.fromEntries(labels),
    pressure: conditions.filter(({ type, status }) => PRESSURE.test(type) && status === 'True').map(({ type }) => type),
    taints: listAt(data, 'spec', 'taints').map(formatTaint),
    findings: findings.map(({ rule, severity, report }) => ({
      rule,
      severity,
      message: report.message,
      summary: report.brief?.fault,
      cure: report.brief?.cure,
      address: report.path?.at(-1) === 'address' ? stringAt(data, ...report.path) : undefined,
      commands: (report.commands ?? []).map(({ title, words: [program = '', ...rest] }) => ({
        title,
        command: join([program, ...flags, ...rest]),
      })),
    })),
  };
}

function formatTaint(taint: Value): string {
  const value = stringAt(taint, 'value');
  return `${stringAt(taint, 'key')}${value ? `=${value}` : ''}:${stringAt(taint, 'effect')}`;
}
