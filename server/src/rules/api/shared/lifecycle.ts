import { migrate, type Change } from '../../../kubernetes/api/migration';
import { apiOf, APIS, bestApi, type Api } from '../../../kubernetes/api/served';
import type { Version } from '../../../kubernetes/version';
import type { KubeObject } from '../../../model/object';
import type { Fix } from '../../../model/rule';
import { remove, renameKey, set, type Edit } from '../../../syntax/edit';
import { typeOf } from '../../../predictions/api/type-of';
import { extentOf, hasBranches } from '../../../predictions/api/extent';
import { defineMessages, type Message } from '../../../model/message';

const say = defineMessages({
  useInstead: 'Use {replacement}{unlessOff}.',
  podSecurity: 'Pod Security admission takes its place, through labels on namespaces.',
});

/** A template with branches may leave the object out, or choose by version. Its render tells. */
export function apiInUse(object: KubeObject): Api | undefined {
  const api = apiOf(...typeOf(object));
  return api && extentOf(object) !== 'none' && !hasBranches(object) ? api : undefined;
}

export function replacementOf(api: Api, version: Version): Api | undefined {
  const isRelated = (other: Api): boolean => other !== api && other.apiVersion !== 'v1';
  return bestApi(api.kind, version, APIS.filter(isRelated));
}

export function adviceFor({ kind }: Api, replacement: Api | undefined): Message | undefined {
  if (!replacement) return kind === 'PodSecurityPolicy' ? say.podSecurity() : undefined;
  const unlessOff = replacement.isOptional ? ', which is off by default' : '';
  return say.useInstead({ replacement: replacement.apiVersion, unlessOff });
}

function editOf({ path, value, key }: Change): Edit {
  return key !== undefined ? renameKey(path, key) : value === undefined ? remove(path) : set(path, value);
}

export function migrationFixes(object: KubeObject, from: Api, to: Api | undefined): Fix[] {
  // An item of a typed list has its version from the list.
  if (!to || object.data.apiVersion === undefined) return [];
  const migration = migrate(object.data, from.kind, from.apiVersion, to.apiVersion);
  if (!migration) return [];
  const { changes, caveat } = migration;
  return [
    {
      id: 'migrate',
      title: `Migrate to ${to.apiVersion}${caveat ? ` (${caveat})` : ''}`,
      // A patch finds its object by version, so the two must move together.
      safe: !caveat && !to.isOptional && object.origin.type === 'file' && extentOf(object) === 'whole',
      edits: [set(['apiVersion'], to.apiVersion), ...changes.map(editOf)],
    },
  ];
}
