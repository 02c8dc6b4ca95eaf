// What the expressions of webhooks and policies may name.
// Follows staging/src/k8s.io/apiserver/pkg/admission/plugin/cel/compile.go: BuildRequestType, createEnvForOpts.
import type { Variables } from '../expressions/check';
import { BOOL, DYN, STRING, struct, UNTYPED, type Type } from '../expressions/types';

const fields = (strings: string[], others: Record<string, Type> = {}): Type =>
  struct(new Map([...strings.map((name) => [name, STRING] as const), ...Object.entries(others)]));

const STRINGS: Type = { kind: 'list', item: STRING };
const KIND = fields(['group', 'version', 'kind']);
const RESOURCE = fields(['group', 'version', 'resource']);

const REQUEST = fields(['subResource', 'requestSubResource', 'name', 'namespace', 'operation'], {
  kind: KIND,
  requestKind: KIND,
  resource: RESOURCE,
  requestResource: RESOURCE,
  userInfo: fields(['username', 'uid'], { groups: STRINGS, extra: { kind: 'map', item: STRINGS } }),
  dryRun: BOOL,
  options: DYN,
});

export function admissionVariables(hasParams: boolean): Variables {
  const variables = new Map(Object.entries({ namespaceObject: DYN, authorizer: DYN, request: REQUEST }));
  for (const name of ['object', 'oldObject', ...(hasParams ? ['params'] : [])]) variables.set(name, UNTYPED);
  return variables;
}
