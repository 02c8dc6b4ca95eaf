// Mutating webhooks run before the API server holds a custom resource to its schema.
import { listAt, stringAt, type Value } from '../../../data';
import type { KubeObject } from '../../../model/object';
import type { Index, Scope } from '../../../model/scope';
import { typeOf } from '../../../predictions/api/type-of';
import { groupOf } from '../../../predictions/api/own-apis';

/** A webhook with no rules is given them by its own controller. Only its name, which is a domain, tells what it serves. */
function groupsOf(webhook: Value): string[] {
  const rules = listAt(webhook, 'rules');
  if (rules.length > 0) return rules.flatMap((rule) => listAt(rule, 'apiGroups').map(String));
  const labels = stringAt(webhook, 'name')?.split('.') ?? [];
  return labels.slice(0, -1).map((_, index) => labels.slice(index).join('.'));
}

const byGroup: Index = {
  kinds: ['MutatingWebhookConfiguration'],
  keys: ({ data }) => [...new Set(listAt(data, 'webhooks').flatMap(groupsOf))],
};

/** One in the workspace that names the group of a custom resource. */
export function mutatingWebhookFor(object: KubeObject, scope: Scope): KubeObject | undefined {
  return object.kind.includes('.') ? scope.inWorkspace(byGroup, groupOf(typeOf(object)[0]))[0] : undefined;
}
