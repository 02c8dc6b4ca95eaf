import { at, isUnknown } from '../../data';
import { builtInDefinition } from '../../kubernetes/api/built-in';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { typeOf } from '../../predictions/api/type-of';
import { extentOf } from '../../predictions/api/extent';
import { clusterKnows } from '../../predictions/storage/classes';
import { quote } from '../../model/wording';
import { isMade, missingReport } from './shared/missing';

const say = defineMessages({
  terminating:
    '{cluster} refuses new objects: "unable to create new content in namespace {name} because it is being terminated".',
  notFound: '{cluster} refuses this: "namespaces {name} not found". Create the namespace first.',
});

export default defineRule({
  id: 'admission/missing-namespace',
  severity: 'warning',
  summary: "An object's namespace is in neither the cluster nor the files, or is being deleted.",
  explanation: `
The API server refuses the object. This needs cluster checks. It is a warning, because the tool that deploys it may create the
namespace first, as \`helm install --create-namespace\` does.`,
  kinds: '*',
  reads: 'scope',
  live: ['Namespace'],
  *check(object, { scope }) {
    const report = checkNamespace(object, scope);
    if (report) yield report;
  },
});

function checkNamespace(object: KubeObject, scope: Scope): Report | undefined {
  const { namespace: name } = object;
  if (!name || isUnknown(name) || !clusterKnows(scope, 'Namespace') || extentOf(object) !== 'whole') return undefined;
  if (builtInDefinition(...typeOf(object))?.namespaced === false) return undefined;
  const [path, where] = [['metadata', 'namespace'], scope.cluster()!.context];
  if (scope.inCluster('Namespace', name).some((live) => at(live.data, 'status', 'phase') === 'Terminating'))
    return {
      path,
      ...say.terminating({ cluster: where, name }),
      tags: ['refused'],
    };
  const { delivery } = object.origin;
  if (delivery?.createsNamespace && delivery.namespace === name) return undefined;
  if (isMade('Namespace', name, undefined, scope)) return undefined;
  const said = say.notFound({ cluster: where, name: quote(name) });
  return { ...missingReport({ kind: 'Namespace', path, name, made: {} }, said, scope), tags: ['refused'] };
}
