// What the node view shows, as plain data. Every string is drawn as text.
import type { ClusterState, NodeDetails, NodeFinding, NodeSummary } from '../../../server/src/protocol';
import { counted } from '../plain-text';
import { addressesOf, troubleOf } from './node-list';

export type Tone = NodeFinding['severity'] | 'good' | 'stale';

export interface Row {
  label: string;
  description?: string;
  tooltip?: string;
  icon: string;
  tone?: Tone;
  /** Chooses the row's menu in package.json. */
  kind?: 'node' | 'address' | 'cure';
  node?: string;
  copyText?: string;
  onClick?: { command: string; arguments?: string[] };
  children?: Row[];
}

const joined = (...parts: string[]): string => parts.filter(Boolean).join(' · ');
const stateOf = ({ status, cordoned }: NodeSummary): string => (cordoned ? `${status}, cordoned` : status);

export function nodeRow(node: NodeSummary, isStale: boolean): Row {
  const { name, internalIPs, externalIPs, roles, version } = node;
  const trouble = troubleOf(node);
  const external = externalIPs.length > 0 ? `ext ${externalIPs.join(', ')}` : '';
  const summary = joined(stateOf(node), roles.join(', '), version);
  return {
    kind: 'node',
    node: name,
    label: name,
    description: joined(internalIPs.join(', '), external, summary),
    tooltip: [
      name,
      joined(summary, ...node.pressure),
      ...addressesOf(node).map(({ type, address }) => `${type}: ${address}`),
      ...node.findings.map(({ message }) => `\n${message}`),
    ].join('\n'),
    icon: trouble ?? (node.cordoned ? 'circle-slash' : 'vm'),
    tone: isStale ? 'stale' : trouble,
  };
}

function findingRow({ rule, severity, message, commands }: NodeFinding): Row {
  const cures = commands.map(({ title, command }): Row => {
    const onClick = { command: 'leadline.copyCommand', arguments: [command] };
    return {
      kind: 'cure',
      label: title,
      description: command,
      tooltip: command,
      icon: 'terminal',
      copyText: command,
      onClick,
    };
  });
  const onClick = { command: 'leadline.explainRule', arguments: [rule] };
  return {
    label: message,
    tooltip: `${message}\n\n${rule}`,
    icon: severity,
    tone: severity,
    children: [...cures, { label: 'Explain this finding', description: rule, icon: 'book', onClick }],
  };
}

function addressRows(node: NodeSummary): Row[] {
  return addressesOf(node).map(({ address, type }) => {
    const finding = node.findings.find((candidate) => candidate.address === address);
    return {
      kind: 'address',
      label: address,
      description: type,
      tooltip: finding?.message,
      icon: type === 'InternalIP' ? 'plug' : 'globe',
      tone: finding?.severity,
      copyText: address,
    };
  });
}

function podRow({ namespace, name, phase, ready }: NodeDetails['pods'][number]): Row {
  const isUnready = !ready && phase !== 'Succeeded';
  return {
    label: name,
    description: joined(namespace, phase === 'Running' && !ready ? 'Running, not ready' : phase),
    icon: ready ? 'circle-filled' : 'circle-outline',
    tone: ready ? 'good' : isUnready ? 'warning' : undefined,
  };
}

function detailRows({ pods, dnsEvents, unknown }: NodeDetails): Row[] {
  const rows = unknown.map((label): Row => ({ label, icon: 'question' }));
  if (dnsEvents.length > 0) {
    const children = dnsEvents.map(({ namespace, pod, message }): Row => {
      return { label: `${namespace}/${pod}`, description: message, tooltip: message, icon: 'warning', tone: 'warning' };
    });
    const description = counted(dnsEvents.length, 'event');
    rows.push({ label: 'Nameserver limit exceeded', description, icon: 'warning', tone: 'warning', children });
  }
  // "No pods" would be a guess when something could not be read.
  if (pods.length > 0) rows.push({ label: counted(pods.length, 'pod'), icon: 'package', children: pods.map(podRow) });
  else if (unknown.length === 0) rows.push({ label: 'No pods', icon: 'package' });
  return rows;
}

/** `details` is undefined while it loads. */
export function nodeChildren(node: NodeSummary, details: NodeDetails | undefined): Row[] {
  const isReady = node.status === 'Ready';
  return [
    ...node.findings.map(findingRow),
    ...addressRows(node),
    {
      label: stateOf(node),
      description: joined(node.roles.join(', '), node.version),
      icon: isReady ? 'pass' : 'error',
      tone: isReady ? 'good' : 'error',
    },
    ...node.pressure.map((label): Row => ({ label, description: 'condition', icon: 'flame', tone: 'warning' })),
    ...node.taints.map((label): Row => ({ label, description: 'taint', icon: 'tag' })),
    ...(details ? detailRows(details) : [{ label: 'Loading pods…', icon: 'loading~spin' }]),
  ];
}

/** The ways on from a cluster or dump that could not be opened. */
export function recoveryRows({ problem }: ClusterState): Row[] {
  const action = (label: string, icon: string, command: string, ...args: string[]): Row => {
    return { label, icon, onClick: { command, arguments: args } };
  };
  const hasContexts = problem?.reason !== 'no-kubeconfig';
  return [
    action('Try again', 'refresh', 'leadline.refreshNodes'),
    ...(hasContexts ? [action('Switch context…', 'arrow-swap', 'leadline.switchContext')] : []),
    action('Choose a kubeconfig…', 'gear', 'workbench.action.openSettings', 'leadline.kubeconfig'),
    action('Open a saved dump…', 'folder-opened', 'leadline.openDump'),
  ];
}

/** The text above the rows. It names the source, because VS Code hides the description of a container's only view. */
export function viewMessage(state: ClusterState, total: number, shown: number, filter: string): string | undefined {
  const { phase, label, problem } = state;
  const nodes = filter ? `${shown} of ${counted(total, 'node')} for “${filter}”` : counted(total, 'node');
  const summary = {
    closed: undefined,
    connecting: label ? `Connecting to ${label}…` : 'Connecting…',
    ready: `${label}: ${nodes}`,
    stale: `${label} (stale): ${nodes}, as last seen.`,
    failed: undefined,
  }[phase];
  return [summary, problem?.explanation, problem?.nextStep].filter(Boolean).join(' ') || undefined;
}
