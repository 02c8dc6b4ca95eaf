// Before its first strategic merge, kustomize decodes the whole schema of Kubernetes, which takes five times as long as
// a small build. It needs that only to merge lists by key.
// Follows sigs.k8s.io/kustomize/kyaml/openapi/openapi.go: SetSchema, initSchema, IsNamespaceScoped.
import { dirname, join } from 'node:path';
import type { Files } from '../../model/files';
import { fileUri } from '../../model/uris';
import { objectsOf, withTexts } from '../sources';
import type { Layer } from './kustomization';

const EMPTY_SCHEMA = 'leadline-empty-schema.json';

/** The kinds of Kubernetes' own groups whose only lists with a merge key, if any, are those of `MERGED_LISTS`. */
const PLAIN_KINDS = new Set([
  ...['ConfigMap', 'Secret', 'PersistentVolumeClaim', 'StorageClass', 'Namespace', 'Ingress', 'NetworkPolicy'],
  ...['Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding', 'HTTPRoute'],
]);
const MERGED_LISTS = /\b(finalizers|ownerReferences|conditions)\b/;

/**
 * The same overlay with an empty schema, and the URI of that. Undefined unless the output is sure to be the same, and
 * the top kustomization is one that Leadline has written anyway.
 */
export function withoutSchema(files: Files, layers: readonly Layer[]): { files: Files; schema: string } | undefined {
  const { path } = layers[0]!;
  const text = files.unsaved.get(fileUri(path)) ?? '';
  const settings = layers.flatMap((layer) => Object.keys(layer.written?.object.data ?? {}));
  if (!text.startsWith('{\n') || layers.some(({ hasHiddenPaths }) => hasHiddenPaths)) return undefined;
  if (!settings.some((key) => /^patches/i.test(key))) return undefined;
  // These bring a schema, or objects and patches that are not looked at here.
  if (settings.some((key) => /^(openapi|crds|generators|transformers|helm)/i.test(key))) return undefined;

  const objects = layers.flatMap(({ resources }) => resources.flatMap((each) => objectsOf(files, fileUri(each))));
  const needsSchema = ({ kind, host, piece }: (typeof objects)[number]): boolean => {
    if (host) return false;
    if (kind.includes('.')) return kind.endsWith('.kustomize.config.k8s.io');
    return !PLAIN_KINDS.has(kind) || MERGED_LISTS.test(piece.text);
  };
  const patchTexts = layers.flatMap((layer) => [layer.path, ...layer.patches].map((each) => files.text(fileUri(each))));
  if (objects.some(needsSchema) || patchTexts.some((each) => MERGED_LISTS.test(each ?? ''))) return undefined;

  const schema = fileUri(join(dirname(path), EMPTY_SCHEMA));
  const kustomization = `{"openapi": {"path": "${EMPTY_SCHEMA}"},${text.slice(1)}`;
  return {
    files: withTexts(files, [
      [fileUri(path), kustomization],
      [schema, '{"definitions": {}}'],
    ]),
    schema,
  };
}
