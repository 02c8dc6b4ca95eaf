import { signsOf } from '../../graph/edge';
import { selectorEdgesOf, type SelectorEdge } from '../../graph/selectors/edges';
import { hasUnknown, mapAt, select, type Path, type Value } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { NAME_LABEL } from '../../kubernetes/network/policies';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import type { Index, Scope } from '../../model/scope';
import { renameKey, set } from '../../syntax/edit';
import { isFinal, namespaceOf } from '../../graph/deployed';
import { labelKeys, podLabels } from '../../predictions/pods';
import { idleSelector } from '../reference/shared/idle-selector';
import { ownLabels } from '../../graph/selectors/selection';
import { quote } from '../../model/wording';
import { labelsOfNamespace } from './shared/namespaces';

const PEERS = ['spec.ingress.*.from.*', 'spec.egress.*.to.*'];

const byLabel: Index = { kinds: ['Namespace'], keys: (namespace) => labelKeys(ownLabels(namespace)) };

const say = defineMessages({
  noNameLabel:
    'The namespace {name} has no label {key}: {name}{unless}, so this peer matches nothing and its traffic is dropped. Every namespace has {nameLabel}.',
  ownNamespaceOnly:
    'With no namespaceSelector, this matches only pods in {namespace}. {other} has these labels and is in {home}, so its traffic is not allowed.',
  lacksPrefix:
    'No pod has {key}: {value}, so the traffic that this should allow is dropped. The pods of {workload} have {meant}.',
});

export default defineRule({
  id: 'network/policy-peer',
  severity: 'warning',
  summary: "A NetworkPolicy's peer matches nothing, so the traffic that it is meant to allow is dropped.",
  explanation: `
A \`namespaceSelector\` matches labels, and a namespace has no \`name\` label unless someone adds it. Every namespace has
\`${NAME_LABEL}\`. A \`podSelector\` by itself matches only pods of the policy's own namespace. In a chart, such a peer is
reported only if it leaves out the prefix that the chart gives to the label of another of its pods.

A \`name\` label gets a warning if the Namespace is in the files or the cluster and lacks it, and an info for \`kube-system\`.`,
  kinds: ['NetworkPolicy'],
  reads: 'scope',
  live: ['Namespace', 'Pod', ...LIVE_WORKLOADS],
  *check(policy, { scope }) {
    if (!isFinal(policy)) return;
    for (const { path, value } of PEERS.flatMap((pattern) => select(policy.data, pattern))) {
      const report = hasUnknown(value) ? undefined : byName(path, value, scope);
      if (report) yield report;
    }
    for (const edge of selectorEdgesOf(policy, scope)) if (edge.asks.isPeer) yield* inOwnNamespace(edge);
  },
});

function byName(peerPath: Path, peer: Value, scope: Scope): Report | undefined {
  const labels = mapAt(peer, 'namespaceSelector', 'matchLabels') ?? {};
  const key = ['name', 'namespace'].find((each) => typeof labels[each] === 'string');
  if (!key || NAME_LABEL in labels) return undefined;
  const name = String(labels[key]);
  const known = labelsOfNamespace(name, scope);
  const label = `${key}=${name}`;
  if (
    (!known && name !== 'kube-system') ||
    scope.inWorkspace(byLabel, label).length + scope.inCluster(byLabel, label).length > 0
  )
    return undefined;
  const path = [...peerPath, 'namespaceSelector', 'matchLabels', key];
  return {
    path,
    key: true,
    severity: known ? 'warning' : 'info',
    ...say.noNameLabel({
      name: quote(name),
      key,
      unless: known ? '' : ' unless someone adds it',
      nameLabel: NAME_LABEL,
    }),
    fixes: [{ id: 'use-name-label', title: `Change to ${NAME_LABEL}`, edits: [renameKey(path, NAME_LABEL)] }],
  };
}

function* inOwnNamespace(edge: SelectorEdge): Iterable<Report> {
  yield* idleSelector(edge, { effect: 'the traffic that it should allow is dropped' });
  for (const sign of signsOf(edge)) {
    if (sign.type === 'peerNamespace') yield inOtherNamespace(edge, sign.other);
    if (sign.type === 'prefix') yield withoutPrefix(edge, sign.other, sign.key);
  }
}

function inOtherNamespace({ from, path }: SelectorEdge, other: KubeObject): Report {
  return {
    path,
    key: true,
    ...say.ownNamespaceOnly({
      namespace: quote(namespaceOf(from)),
      other: describe(other),
      home: quote(other.namespace),
    }),
    related: [{ object: other, path: ['metadata', 'name'], message: 'The workload' }],
    fixes: [
      {
        id: 'add-namespace-selector',
        title: `Match them in ${quote(other.namespace)}`,
        edits: [set([...path.slice(0, -1), 'namespaceSelector'], { matchLabels: { [NAME_LABEL]: other.namespace! } })],
      },
    ],
  };
}

function withoutPrefix({ asks, wanted }: SelectorEdge, workload: KubeObject, key: string): Report {
  const path = [...asks.labelsPath, key];
  const meant = podLabels(workload)[key]!;
  return {
    path,
    ...say.lacksPrefix({ key, value: quote(wanted[key]), workload: describe(workload), meant: quote(meant) }),
    related: [{ object: workload, path: ['metadata', 'name'], message: 'The workload' }],
    fixes: [{ id: 'add-prefix', title: `Change to ${quote(meant)}`, edits: [set(path, meant)] }],
  };
}
