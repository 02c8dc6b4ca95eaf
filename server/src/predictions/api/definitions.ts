import { stringAt } from '../../data';
import { builtInDefinition } from '../../kubernetes/api/built-in';
import type { Definition } from '../../kubernetes/api/schema';
import type { KubeObject } from '../../model/object';
import type { DefinitionContext } from '../../model/rule';
import { customDefinition } from './custom';
import { publishedDefinitions } from './published';

/** The one answer to which fields a kind has, built-in or custom. */
export function definitionFor(apiVersion: string, kind: string, context: DefinitionContext): Definition | undefined {
  return certainDefinition(apiVersion, kind, context) ?? publishedDefinitions(apiVersion, kind, context)[0];
}

/** Never a published one, which may be of another release than the cluster has. */
export function certainDefinition(
  apiVersion: string,
  kind: string,
  context: DefinitionContext,
): Definition | undefined {
  return builtInDefinition(apiVersion, kind) ?? customDefinition(apiVersion, kind, context);
}

/** The items of a typed list, such as a `RoleList`, may leave both out. */
export function typeOf({ data, path, document }: KubeObject): [apiVersion: string, kind: string] {
  const list = path.length > 0 && !data.apiVersion && !data.kind ? document?.value : undefined;
  const kind = stringAt(list, 'kind')?.replace(/List$/, '') ?? stringAt(data, 'kind');
  // The core group's name is empty, so kubectl takes `/v1` for `v1`.
  return [stringAt(list ?? data, 'apiVersion')?.replace(/^\//, '') ?? '', kind ?? ''];
}
