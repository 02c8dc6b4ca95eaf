// Definitions that someone has published as JSON Schema. The cluster's own may be of another release.
import { at, isMap, listAt, type Value } from '../../../data';
import { CustomSchema } from './custom-schema';
import type { CustomDefinition } from './definition';
import { asCrdSchema } from './json-schema';

export interface KindName {
  apiVersion: string;
  kind: string;
}

export interface PublishedDefinition extends CustomDefinition {
  source: string;
  /** Without them, a field that it requires may be one that the server fills in. */
  hasDefaults: boolean;
  isShipped?: boolean;
}

/** Where a catalogue keeps a kind, as `GROUP/kind_version.json`. Undefined if no CRD could have these names. */
export function catalogPath({ apiVersion, kind }: KindName): string | undefined {
  const [, group, version] = /^([a-z\d-]+(?:\.[a-z\d-]+)+)\/(v[a-z\d-]+)$/.exec(apiVersion) ?? [];
  const isName = group && apiVersion.length < 200 && /^[A-Z][A-Za-z\d]{0,62}$/.test(kind);
  return isName ? `${group}/${kind.toLowerCase()}_${version}.json` : undefined;
}

/** Whether a document is the schema of an object, and does not say that it is for another kind or version. */
export function describes(document: Value | undefined, { apiVersion, kind }: KindName): boolean {
  if (!isMap(document)) return false;
  const { properties } = asCrdSchema(document, document);
  const allows = (key: string, value: string): boolean => {
    const choices = listAt(properties, key, 'enum');
    return choices.length === 0 || choices.includes(value);
  };
  const named = listAt(document, 'x-kubernetes-group-version-kind');
  return (
    ['spec', 'kind', 'metadata'].some((key) => at(properties, key) !== undefined) &&
    allows('apiVersion', apiVersion) &&
    allows('kind', kind) &&
    (named.length === 0 || named.some((each) => at(each, 'kind') === kind))
  );
}

/** @param root The kind's schema, if that is only a part of the document. */
export function publishedDefinition(
  { apiVersion, kind }: KindName,
  facts: Pick<PublishedDefinition, 'source' | 'hasDefaults' | 'isShipped'>,
  document: Value,
  root = document,
): PublishedDefinition {
  const schema = new CustomSchema(asCrdSchema(root, document), { isResource: true });
  // A schema tells none of these. So no namespace is asked for, and the values of `status` are not judged.
  return { apiVersion, kind, plural: '', namespaced: false, hasStatusSubresource: true, schema, ...facts };
}
