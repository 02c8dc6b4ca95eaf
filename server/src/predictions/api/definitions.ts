import { builtInDefinition } from '../../kubernetes/api/built-in';
import type { Definition } from '../../kubernetes/api/schema';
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
