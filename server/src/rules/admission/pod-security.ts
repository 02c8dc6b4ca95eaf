import { at, isUnknown, listAt, stringAt, type Path, type Value } from '../../data';
import {
  isLevel,
  isPolicyVersion,
  LABEL_PREFIX,
  LEVELS,
  MODES,
  policyOf,
  violationsOf,
  type Offence,
  type Policy,
  type Violation,
} from '../../kubernetes/admission/pod-security';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { podPath } from '../../kubernetes/kinds';
import { defineMessages, type Message } from '../../model/message';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import { defineRule, editsTo, type Context, type Fix, type Report } from '../../model/rule';
import type { Index } from '../../model/scope';
import { insert, remove, set, type Edit } from '../../syntax/edit';
import { extentOf } from '../../predictions/api/extent';
import { spellings } from '../api/shared/spelling';
import { listed, quote } from '../../model/wording';
import { namespacesOf, whereIs } from '../../predictions/admission/surroundings';
import { podMetadata, refused, WORKLOAD_KINDS, WORKLOAD_NEEDS, workloadOf } from '../../predictions/admission/workload';

const byNamespace: Index = { kinds: LIVE_WORKLOADS, keys: ({ namespace = '' }) => [namespace] };

const say = defineMessages({
  tightened:
    'Under "{policy}" no pod can be created for {workloads} in {cluster}. The pods that run stay, until a rollout or a drain takes them.',
  badLevel: 'The API server refuses this Namespace: "must be one of privileged, baseline, restricted".',
  badVersion: 'The API server refuses this Namespace: "must be "latest" or "v1.x"".',
  enforce: '{lead}: in the namespace {namespace}{where} it violates PodSecurity "{policy}": {violations}.',
  warn: 'kubectl warns about this: in the namespace {namespace}{where} it would violate PodSecurity "{policy}": {violations}.',
  audit:
    'The audit log notes this: in the namespace {namespace}{where} it would violate PodSecurity "{policy}": {violations}.',
});

export default defineRule({
  id: 'admission/pod-security',
  severity: 'error',
  summary: "A pod breaks the Pod Security level of its namespace's labels.",
  explanation: `
Under \`pod-security.kubernetes.io/enforce\` a workload is applied, and its pods are then refused. That is a warning, because a
webhook may add what is missing and the server may exempt the namespace. \`warn\` and \`audit\` are infos. A label that the
server does not take is an error on the Namespace.

The fix is offered where settings alone solve the problem. With \`runAsNonRoot\` the kubelet starts a container only if its image has a
numeric user other than 0, or \`runAsUser\` gives one.`,
  kinds: [...WORKLOAD_KINDS, 'Namespace'],
  reads: 'scope',
  needs: ['Namespace'],
  live: [...WORKLOAD_NEEDS, 'Namespace', ...LIVE_WORKLOADS],
  check: (object, context) =>
    object.kind === 'Namespace'
      ? [...checkLabels(object), ...checkTightening(object, context)]
      : checkWorkload(object, context),
});

const labelPath = (key: string): Path => ['metadata', 'labels', LABEL_PREFIX + key];

function* checkLabels(namespace: KubeObject): Generator<Report> {
  if (extentOf(namespace) === 'none') return;
  for (const mode of MODES) {
    const [level, version] = [mode, `${mode}-version`].map((key) => stringAt(namespace.data, ...labelPath(key)));
    const report = (key: string, said: Message, meant: readonly string[]): Report => ({
      path: labelPath(key),
      ...said,
      tags: ['refused'],
      fixes: meant.map((value) => ({
        id: `use:${value}`,
        title: `Change to ${value}`,
        edits: [set(labelPath(key), value)],
      })),
    });
    if (level !== undefined && !isUnknown(level) && !isLevel(level)) {
      const near = spellings(level, [...LEVELS]);
      yield report(mode, say.badLevel(), near.length > 0 ? near : LEVELS);
    }
    if (version !== undefined && !isUnknown(version) && !isPolicyVersion(version))
      yield report(`${mode}-version`, say.badVersion(), [
        /1\.[1-9]\d*/.exec(version)?.[0].replace(/^/, 'v') ?? 'latest',
      ]);
  }
}

/** A workload that is in the files has a finding of its own. */
function* checkTightening(namespace: KubeObject, { scope, version }: Context): Generator<Report> {
  const policy = policyOf(namespace.data, 'enforce', version);
  if (!policy || !scope.cluster()) return;
  const broken = scope.inCluster(byNamespace, namespace.name ?? '').filter(({ kind, name = '', data }) => {
    const isInFiles = scope.inWorkspace(kind, name).some((file) => mayShareNamespace(file.namespace, namespace.name));
    return !isInFiles && violationsOf(at(data, 'spec', 'template') ?? null, policy.level, policy.version).length > 0;
  });
  if (broken.length === 0) return;
  yield {
    path: labelPath('enforce'),
    severity: 'warning',
    ...say.tightened({
      policy: policy.name,
      workloads: listed(broken.map(({ kind, name }) => `${kind} ${quote(name)}`)),
      cluster: scope.cluster()!.context,
    }),
  };
}

function* checkWorkload(object: KubeObject, { scope, version }: Context): Generator<Report> {
  const workload = workloadOf(object, scope);
  const namespaces = workload ? namespacesOf(object, workload.namespace, scope) : [];
  const [namespace] = namespaces;
  if (!workload || !namespace) return;
  const pod = { metadata: podMetadata(object), spec: withSecurity(workload.spec) };
  const broken = (each: KubeObject, mode: string): Violation[] => {
    const policy = policyOf(each.data, mode, version);
    return policy ? violationsOf(pod, policy.level, policy.version) : [];
  };
  const mode = MODES.find((each) => namespaces.every((alternative) => broken(alternative, each).length > 0));
  if (!mode) return;
  const [policy, violations] = [policyOf(namespace.data, mode, version)!, broken(namespace, mode)];
  const offences = violations.flatMap((violation) => violation.offences);
  const base = podPath(object.kind);
  const written = offences.map(({ path }) => [...base, ...path]).find((path) => at(object.data, ...path) !== undefined);
  const args = {
    namespace: quote(namespace.name),
    where: whereIs(namespace, scope),
    policy: policy.name,
    violations: violations.map((each) => describe(each, pod)).join(', '),
  };
  yield {
    path: written ?? [...workload.specPath, 'containers'],
    key: typeof at(object.data, ...(written ?? [])) === 'object',
    severity: mode === 'enforce' ? 'warning' : 'info',
    ...(mode === 'enforce' ? say.enforce({ ...args, lead: refused(object) }) : say[mode](args)),
    related: [{ object: namespace, path: labelPath(mode), message: 'The level' }],
    fixes: [...compliance(object, offences, policy), ...relaxation(namespace, mode, pod, policy)],
  };
}

/** A security context that is filled in later may hold anything. */
function withSecurity(spec: Value): Value {
  const holders = [spec, ...listAt(spec, 'containers'), ...listAt(spec, 'initContainers')];
  return holders.some((holder) => isUnknown(at(holder, 'securityContext'))) ? {} : spec;
}

function describe({ reason, offences }: Violation, pod: Value): string {
  const subjects = offences.map(({ path }) => {
    const [, list, index] = path;
    if (typeof index !== 'number')
      return path[0] === 'metadata' ? 'annotation' : /^host/.test(String(list)) ? String(list) : 'pod';
    return `${list === 'volumes' ? 'volume' : 'container'} ${quote(at(pod, 'spec', list!, index, 'name'))}`;
  });
  return `${reason} (${listed([...new Set(subjects)])})`;
}

function compliance({ kind, data }: KubeObject, offences: Offence[], { level }: Policy): Fix[] {
  if (offences.some(({ cure }) => cure === undefined)) return [];
  const edit = ({ path: inPod, cure }: Offence): Edit => {
    const path = [...podPath(kind), ...inPod];
    if (cure === null) return remove(path);
    const { length } = listAt(data, ...path);
    return Array.isArray(cure) && length > 0 ? insert([...path, length], cure[0]!) : set(path, cure!);
  };
  const [removals, others] = [
    offences.filter(({ cure }) => cure === null),
    offences.filter(({ cure }) => cure !== null),
  ];
  const onlyAdds = offences.every(({ path }) => at(data, ...podPath(kind), ...path) === undefined);
  const title = onlyAdds ? `Add what ${level} requires` : `Remove the privileges that ${level} forbids`;
  return [
    { id: 'comply', commandId: 'comply-with-level', title, edits: [...others, ...removals.toReversed()].map(edit) },
  ];
}

function relaxation(namespace: KubeObject, mode: string, pod: Value, { version }: Policy): Fix[] {
  const level = LEVELS.findLast((each) => violationsOf(pod, each, version).length === 0)!;
  return [
    {
      id: 'lower-level',
      commandId: 'lower-level',
      title: `Lower the namespace to ${level}, for all its pods`,
      edits: editsTo(namespace, set(labelPath(mode), level)),
    },
  ];
}
