import { at, hasUnknown, mapAt, select, type Path, type Value } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { NAME_LABEL } from '../../kubernetes/network/policies';
import { defineMessages } from '../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import type { Index, Scope } from '../../model/scope';
import { renameKey, set } from '../../syntax/edit';
import { hasOperatorBeside, isFinal, namespaceOf, workloadsBeside } from '../deployed';
import { labelKeys, podLabels } from '../../predictions/pods';
import { idleSelector } from '../reference/shared/idle-selector';
import { ownLabels, PODS, selectedAnywhere, unmet } from '../reference/shared/selection';
import { quote } from '../../model/wording';
import { labelsOfNamespace } from './shared/namespaces';
import { selectedBy } from './shared/policies';

const byLabel: Index = { kinds: ['Namespace'], keys: (namespace) => labelKeys(ownLabels(namespace)) };

const say = defineMessages({
  noNameLabel:
    'The namespace {name} has no label {key}: {name}{unless}, so this peer matches nothing and its traffic is dropped. Every namespace has {nameLabel}.',
  ownNamespaceOnly:
    'With no namespaceSelector, this matches only pods in {namespace}. {other} has these labels and is in {home}, so its traffic is not allowed.',
  lacksPrefix:
    'No pod has {key}: {value}, so the traffic that this is to allow is dropped. The pods of {workload} have {meant}.',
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
    for (const { path, value } of ['spec.ingress.*.from.*', 'spec.egress.*.to.*'].flatMap((pattern) =>
      select(policy.data, pattern),
    )) {
      if (hasUnknown(value)) continue;
      const report = at(value, 'namespaceSelector')
        ? byName(path, value, scope)
        : inOwnNamespace(policy, path, value, scope);
      if (report) yield report;
    }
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
    scope.everywhere(byLabel, label).length + scope.liveIn(byLabel, label).length > 0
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

function inOwnNamespace(policy: KubeObject, peerPath: Path, peer: Value, scope: Scope): Report | undefined {
  const selector = mapAt(peer, 'podSelector');
  if (!selector || selectedBy(policy, selector, policy.namespace, scope).workloads.length > 0) return undefined;
  const namespace = namespaceOf(policy);
  const selected = selectedAnywhere(policy, selector, PODS, scope);
  const path = [...peerPath, 'podSelector', 'matchLabels'];
  if (selected.some((each) => mayShareNamespace(namespaceOf(each), namespace))) return undefined;
  const other = selected.find(({ partial, origin }) => !partial && origin.type !== 'live');
  if (!other) {
    // A chart's policy admits clients that are not in the chart.
    const isForClients = policy.origin.delivery?.release !== undefined;
    return isForClients
      ? withoutPrefix(policy, path, scope)
      : idleSelector(
          {
            object: policy,
            path,
            selector,
            among: PODS,
            namespaces: namespace ? [namespace] : undefined,
            effect: 'the traffic that it is to allow is dropped',
            isPeer: true,
          },
          scope,
        );
  }
  if (hasOperatorBeside(policy, scope)) return undefined;
  return {
    path: [...peerPath, 'podSelector'],
    key: true,
    ...say.ownNamespaceOnly({ namespace: quote(namespace), other: describe(other), home: quote(other.namespace) }),
    related: [{ object: other, path: ['metadata', 'name'], message: 'The workload' }],
    fixes: [
      {
        id: 'add-namespace-selector',
        title: `Match them in ${quote(other.namespace)}`,
        edits: [set([...peerPath, 'namespaceSelector'], { matchLabels: { [NAME_LABEL]: other.namespace! } })],
      },
    ],
  };
}

/** A chart puts its own name or the release's before a label's value, and the peer names the bare value. */
function withoutPrefix(policy: KubeObject, path: Path, scope: Scope): Report | undefined {
  const wanted = mapAt(policy.data, ...path) ?? {};
  const guarded = selectedBy(policy, at(policy.data, 'spec', 'podSelector'), policy.namespace, scope).workloads;
  for (const workload of workloadsBeside(policy, scope)) {
    if (guarded.includes(workload) || !mayShareNamespace(workload.namespace, policy.namespace)) continue;
    const labels = podLabels(workload);
    const [key, ...others] = Object.keys(unmet(wanted, labels));
    if (key === undefined || others.length > 0 || !String(labels[key]).endsWith(`-${String(wanted[key])}`)) continue;
    return {
      path: [...path, key],
      ...say.lacksPrefix({ key, value: quote(wanted[key]), workload: describe(workload), meant: quote(labels[key]) }),
      related: [{ object: workload, path: ['metadata', 'name'], message: 'The workload' }],
      fixes: [
        { id: 'add-prefix', title: `Change to ${quote(labels[key])}`, edits: [set([...path, key], labels[key]!)] },
      ],
    };
  }
  return undefined;
}
