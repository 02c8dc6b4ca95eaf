import { nameEdgesOf } from '../../graph/names/edges';
import { at, hasUnknown, isUnknown, listAt, select, type Path, type Selected } from '../../data';
import { ROUTE_KINDS } from '../../kubernetes/kinds';
import type { Reference } from '../../kubernetes/references';
import { defineMessages } from '../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../model/object';
import { defineRule, editsTo, type Fix } from '../../model/rule';
import type { Index } from '../../model/scope';
import { addDocument, set } from '../../syntax/edit';
import { certainNamespace, isFinal, namespaceOf, withoutAlternatives } from '../../graph/deployed';
import { listed, quote } from '../../model/wording';

const GROUP = 'gateway.networking.k8s.io';
/** Some controllers take the second for the first. */
const CORE_GROUPS = ['', 'core'];
const ANY_NAMESPACE = '';

const byNamespace: Index = { kinds: ['ReferenceGrant'], keys: (grant) => [namespaceOf(grant) ?? ANY_NAMESPACE] };

const NO_GRANT =
  'No ReferenceGrant in namespace {to} lets a {referrer} of {from} use {kind} {name}, so the reference is refused: "RefNotPermitted".';

const say = defineMessages({
  noGrant: NO_GRANT,
  wrongGroup: `${NO_GRANT} {grant} needs {groups}.`,
});

export default defineRule({
  id: 'network/missing-grant',
  severity: 'warning',
  summary: "A route's backend or a listener's certificate is in another namespace, and no ReferenceGrant allows that.",
  explanation: `
The controller refuses the reference with \`RefNotPermitted\`: the route answers 500, or the listener does not start. The
grant must be in the namespace of the Service or Secret, and name the group, kind and namespace that refer to it. If the workspace
has neither the target nor any grant for that namespace, they may both be kept elsewhere, and this is an info.`,
  kinds: [...ROUTE_KINDS, 'Gateway'],
  reads: 'scope',
  *check(object, { scope }) {
    const from = isFinal(object) && namespaceOf(object);
    for (const edge of from ? nameEdgesOf(object, scope) : []) {
      const reference = edge.asks;
      const { kind, name, path } = reference;
      const to = certainNamespace(object, reference.namespace);
      if (
        !from ||
        !to ||
        to === from ||
        isUnknown(to) ||
        (kind !== 'Service' && kind !== 'Secret') ||
        path[1] === 'parentRefs'
      )
        continue;
      // A mesh route, whose parent is a Service, needs no grant.
      const parents = listAt(object.data, 'spec', 'parentRefs');
      if (parents.length > 0 && parents.every((parent) => at(parent, 'kind') === 'Service')) return;
      const grants = withoutAlternatives(
        object,
        [to, ANY_NAMESPACE].flatMap((key) => scope.inWorkspace(byNamespace, key)),
        scope,
      );
      if (grants.some(({ data }) => hasUnknown(data.spec))) continue;
      const covering = grants.flatMap((grant) => covers(grant, object, reference));
      if (covering.some(({ wrongGroups }) => wrongGroups.length === 0)) continue;
      const misgrouped = covering.find(({ grant }) => !grant.partial);
      const targets = [...scope.inWorkspace(kind, name), ...edge.allMakers];
      const near = misgrouped?.grant ?? grants.find(({ namespace, partial }) => namespace === to && !partial);
      const grant = {
        apiVersion: `${GROUP}/v1beta1`,
        kind: 'ReferenceGrant',
        metadata: { name: `${from}-to-${name}`, namespace: to },
        spec: { from: [{ group: GROUP, kind: object.kind, namespace: from }], to: [{ group: '', kind, name }] },
      };
      const args = { to: quote(to), referrer: object.kind, from: quote(from), kind, name: quote(name) };
      yield {
        path: [...path.slice(0, -1), 'namespace'],
        severity: near || targets.some(({ namespace }) => mayShareNamespace(namespace, to)) ? 'warning' : 'info',
        ...(misgrouped
          ? say.wrongGroup({
              ...args,
              grant: describe(misgrouped.grant),
              groups: listed(
                misgrouped.wrongGroups.map(({ path, group }) => `the group ${quote(group)} under ${path[1]}`),
              ),
            })
          : say.noGrant(args)),
        related: near && [{ object: near, path: ['spec'], key: true, message: 'This grant does not cover it' }],
        fixes: [
          ...(misgrouped ? [regrouping(misgrouped)] : []),
          { id: 'add-grant', title: 'Add a ReferenceGrant', edits: [addDocument(grant)] },
        ],
      };
    }
  },
});

interface Cover {
  grant: KubeObject;
  wrongGroups: { path: Path; group: string }[];
}

/** Each pair of a grant's entries that has the right kinds, namespace and name. */
function covers(grant: KubeObject, referrer: KubeObject, { kind, name }: Reference): Cover[] {
  const sources = select(grant.data, 'spec.from.*').filter(
    ({ value }) => at(value, 'kind') === referrer.kind && at(value, 'namespace') === referrer.namespace,
  );
  const targets = select(grant.data, 'spec.to.*').filter(
    ({ value }) => at(value, 'kind') === kind && (at(value, 'name') || name) === name,
  );
  const unless = ({ path, value }: Selected, groups: string[]): Cover['wrongGroups'] =>
    groups.includes(String(at(value, 'group') ?? '')) ? [] : [{ path: [...path, 'group'], group: groups[0]! }];
  return sources.flatMap((from) =>
    targets.map((to) => ({ grant, wrongGroups: [...unless(from, [GROUP]), ...unless(to, CORE_GROUPS)] })),
  );
}

function regrouping({ grant, wrongGroups }: Cover): Fix {
  const edits = wrongGroups.map(({ path, group }) => set(path, group));
  return { id: 'correct-groups', title: `Correct the groups of ${describe(grant)}`, edits: editsTo(grant, ...edits) };
}
