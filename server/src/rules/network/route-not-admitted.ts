import { workspaceOf } from '../../graph/resolve';
import { at, isUnknown, listAt, mapAt, select, stringAt, type Path, type Value } from '../../data';
import { ROUTE_KINDS } from '../../kubernetes/kinds';
import { kindsTaken, obstacleAt, OBSTACLES, type Attachment, type Obstacle } from '../../kubernetes/network/listeners';
import { NAME_LABEL } from '../../kubernetes/network/policies';
import { defineMessages } from '../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../model/object';
import { defineRule, editsTo, type Report } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { set } from '../../syntax/edit';
import { certainNamespace, isBeside, isFinal, namespaceOf } from '../../graph/deployed';
import { nearMiss } from '../../near-miss';
import { listed, quote } from '../../model/wording';
import { labelsOfNamespace, namespacesNamed } from './shared/namespaces';

const NOT_TAKEN = '{gateway} does not take this route';

const say = defineMessages({
  otherNamespace:
    'With no namespace, this means a Gateway in {namespace}, so the route never attaches. {gateway} is in namespace {home}.',
  noListener: `${NOT_TAKEN} (NoMatchingParent): it has no listener {asked}, only {choices}.`,
  noPort: `${NOT_TAKEN} (NoMatchingParent): it has no such listener on port {asked}, only {choices}.`,
  kindNotAllowed: `${NOT_TAKEN} (NotAllowedByListeners): listener {listener} takes only {kinds}.`,
  otherHostname: `${NOT_TAKEN} (NoMatchingListenerHostname): listener {listener} is for {hostname}, which does not match {hostnames}.`,
  namespaceNotSelected: `${NOT_TAKEN} (NotAllowedByListeners): the selector in the allowedRoutes of listener {listener} does not match the labels of namespace {namespace}.`,
  ownNamespaceOnly: `${NOT_TAKEN} (NotAllowedByListeners): listener {listener} allows only routes of its own namespace, and this one is in {namespace}. Its allowedRoutes can let others in.`,
});

export default defineRule({
  id: 'network/route-not-admitted',
  severity: 'warning',
  summary: 'No listener of its Gateway takes a route.',
  explanation: `
The route is applied, never attaches, and its requests get 404. A listener takes a route only if the \`sectionName\` and
\`port\` of the reference are its own, its protocol or \`allowedRoutes.kinds\` fits, their hostnames overlap, and it allows the
route's namespace. By default it allows only its own. A reference with no \`namespace\` means the route's, and not the
Gateway's.

The Gateway may be in any build of the workspace. If several have its name, one that takes the route is enough.`,
  kinds: ROUTE_KINDS,
  reads: 'scope',
  live: ['Namespace'],
  *check(route, { scope }) {
    for (const { path, value } of isFinal(route) ? select(route.data, 'spec.parentRefs.*') : []) {
      const report = (at(value, 'kind') ?? 'Gateway') === 'Gateway' && checkParent(route, path, value, scope);
      if (report) yield report;
    }
  },
});

function checkParent(route: KubeObject, path: Path, parentRef: Value, scope: Scope): Report | undefined {
  const [name, written] = [stringAt(parentRef, 'name'), stringAt(parentRef, 'namespace')];
  if (!name || isUnknown(name) || isUnknown(written)) return undefined;
  const namespace = namespaceOf(route);
  const home = written === undefined ? namespace : certainNamespace(route, written);
  const named = workspaceOf(route, scope)('Gateway', name);
  // A source with no namespace stands for its render, if that is there.
  const rendered = named.some(({ origin }) => origin.type === 'render');
  const known = named.filter((each) => !(each.partial && rendered && !each.namespace));
  const gateways = known.filter((each) => mayShareNamespace(namespaceOf(each), home));
  if (gateways.length === 0) return written === undefined ? elsewhere(path, namespace, known) : undefined;

  const attachment: Attachment = {
    kind: route.kind,
    hostnames: listAt(route.data, 'spec', 'hostnames').map(String),
    namespace,
    namespaceLabels: () => labelsOfNamespace(namespace!, scope),
    parentRef,
  };
  const tried = gateways.flatMap((gateway) =>
    select(gateway.data, 'spec.listeners.*').map(({ path, value }) => ({
      gateway,
      path,
      listener: value,
      obstacle: obstacleAt(value, home, attachment),
    })),
  );
  if (tried.some(({ obstacle }) => !obstacle)) return undefined;
  // One in another folder that names no namespace may be for any cluster.
  const [best] = tried
    .filter(
      ({ gateway }) =>
        isFinal(gateway) && !gateway.partial && (isBeside(gateway, route) || (home && gateway.namespace === home)),
    )
    .sort((a, b) => OBSTACLES.indexOf(b.obstacle!) - OBSTACLES.indexOf(a.obstacle!));
  if (!best) return undefined;
  return {
    ...explain({ ...best, obstacle: best.obstacle!, refPath: path }, attachment, scope),
    related: [{ object: best.gateway, path: [...best.path, 'name'], message: 'The listener' }],
  };
}

function elsewhere(path: Path, namespace: string | undefined, named: KubeObject[]): Report | undefined {
  const [gateway] = named.filter(({ partial }) => !partial);
  if (!gateway || named.some((other) => other.namespace !== gateway.namespace)) return undefined;
  return {
    path: [...path, 'name'],
    ...say.otherNamespace({ namespace: quote(namespace), gateway: describe(gateway), home: quote(gateway.namespace) }),
    related: [{ object: gateway, path: ['metadata', 'name'], message: 'The Gateway' }],
    fixes: [
      {
        id: 'add-namespace',
        title: `Add namespace: ${gateway.namespace}`,
        edits: [set([...path, 'namespace'], gateway.namespace!)],
      },
    ],
  };
}

interface ListenerMismatch {
  gateway: KubeObject;
  path: Path;
  listener: Value;
  obstacle: Obstacle;
  refPath: Path;
}

function explain(refusal: ListenerMismatch, route: Attachment, scope: Scope): Report {
  const { gateway, listener, obstacle, refPath } = refusal;
  const which = { gateway: describe(gateway), listener: quote(at(listener, 'name')) };
  if (obstacle === 'kind')
    return { path: [...refPath, 'name'], ...say.kindNotAllowed({ ...which, kinds: listed(kindsTaken(listener)!) }) };
  if (obstacle === 'hostname')
    return {
      path: ['spec', 'hostnames', 0],
      ...say.otherHostname({
        ...which,
        hostname: quote(at(listener, 'hostname')),
        hostnames: listed(route.hostnames.map(quote)),
      }),
    };
  if (obstacle === 'namespace')
    return { path: [...refPath, 'name'], ...aboutNamespace(refusal, route.namespace!, which, scope) };

  const path = [...refPath, obstacle];
  const asked = at(route.parentRef, obstacle);
  const listeners =
    obstacle === 'port' && at(route.parentRef, 'sectionName') ? [listener] : listAt(gateway.data, 'spec', 'listeners');
  const choices = [...new Set(listeners.map((each) => at(each, obstacle === 'port' ? 'port' : 'name') ?? null))];
  const meant = obstacle === 'sectionName' && nearMiss(String(asked), choices.map(String));
  return {
    path,
    ...(obstacle === 'port' ? say.noPort : say.noListener)({
      gateway: which.gateway,
      asked: quote(asked),
      choices: listed(choices.map(quote)),
    }),
    fixes: (meant ? [meant] : choices.slice(0, 3)).map((choice) => ({
      id: `use:${String(choice)}`,
      title: `Change to ${quote(choice)}`,
      edits: [set(path, choice)],
    })),
  };
}

function aboutNamespace(
  { gateway, path, listener }: ListenerMismatch,
  namespace: string,
  which: { gateway: string; listener: string },
  scope: Scope,
): Report {
  const field = [...path, 'allowedRoutes', 'namespaces'];
  const allowed = at(listener, 'allowedRoutes', 'namespaces');
  if (at(allowed, 'from') === 'Selector') {
    const labels = Object.entries(mapAt(allowed, 'selector', 'matchLabels') ?? {});
    const canLabel = labels.length > 0 && labels.every(([key]) => key !== NAME_LABEL);
    const owner = canLabel && namespacesNamed(namespace, scope).find(({ partial }) => !partial);
    return {
      ...say.namespaceNotSelected({ ...which, namespace: quote(namespace) }),
      fixes: owner
        ? [
            {
              id: 'label-namespace',
              title: `Label the namespace ${quote(namespace)}`,
              edits: editsTo(owner, ...labels.map(([key, value]) => set(['metadata', 'labels', key], value))),
            },
          ]
        : [],
    };
  }
  const selector = {
    matchExpressions: [{ key: NAME_LABEL, operator: 'In', values: [gateway.namespace ?? '', namespace] }],
  };
  const both = {
    id: 'allow-namespace',
    title: `Also allow routes from ${quote(namespace)}`,
    edits: editsTo(gateway, set([...field, 'from'], 'Selector'), set([...field, 'selector'], selector)),
  };
  return {
    ...say.ownNamespaceOnly({ ...which, namespace: quote(namespace) }),
    fixes: [
      ...(gateway.namespace ? [both] : []),
      {
        id: 'allow-all',
        title: 'Allow routes from all namespaces',
        edits: editsTo(gateway, set([...field, 'from'], 'All')),
      },
    ],
  };
}
