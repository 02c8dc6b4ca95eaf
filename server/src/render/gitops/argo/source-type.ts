// Which tool Argo CD renders a source with, and the files in its folder that change its settings.
import { join } from 'node:path';
import type { Files } from '../../../model/files';
import { fileUri } from '../../../model/uris';
import { childOf, traced, type Traced } from '../../../provenance/traced';
import { CHART_FILE } from '../../helm/chart';
import { kustomizationIn } from '../../kustomize/kustomization';
import { documentsOf } from '../../sources';
import { entriesAt, mapOf } from '../fields';
import { mergePatch } from './template-patch';

const TYPES = ['kustomize', 'helm', 'directory', 'plugin'] as const;
export type SourceType = (typeof TYPES)[number];

/** They only qualify other settings, so a section with nothing else counts as empty. */
const QUALIFIERS = /^(forceCommon\w+|commonAnnotationsEnvsubst|label(WithoutSelector|IncludeTemplates))$/;

function isEmpty(node: Traced): boolean {
  const { content } = node;
  if (!(content instanceof Map)) return Array.isArray(content) ? content.length === 0 : !content;
  return entriesAt(node).every(([key, child]) =>
    key === 'valuesObject' ? child.content === null : QUALIFIERS.test(key) || isEmpty(child),
  );
}

/** Follows NormalizeSource of Argo CD's util/argo/argo.go. */
export const withoutEmptySections = (source: Traced): Traced =>
  mapOf(
    source.from,
    entriesAt(source).filter(([key, child]) => !/^(kustomize|helm|directory)$/.test(key) || !isEmpty(child)),
  );

/** The types that its sections ask for. */
export const typesOf = (source: Traced): SourceType[] =>
  TYPES.filter((type) => childOf(source, type)?.content instanceof Map);

export function typeOfFolder(files: Files, folder: string): SourceType {
  if (kustomizationIn(files, folder)) return 'kustomize';
  return files.exists(fileUri(join(folder, CHART_FILE))) ? 'helm' : 'directory';
}

/** The URIs of those that exist, the winning one last. */
export const overrideFilesOf = (files: Files, folder: string, application: string): string[] =>
  ['.argocd-source.yaml', `.argocd-source-${application}.yaml`]
    .map((name) => fileUri(join(folder, name)))
    .filter((uri) => files.exists(uri));

/** Undefined if the file is no map. Follows mergeSourceParameters of Argo CD's repo server. */
export function overridden(source: Traced, files: Files, uri: string): Traced | undefined {
  const [object] = documentsOf(files, uri);
  if (!object) return source;
  const patch = traced({ object, path: [] });
  if (object.document?.problems.length || !(patch.content instanceof Map || patch.content === null)) return undefined;
  const sections = mapOf(
    patch.from,
    TYPES.map((type) => [type, childOf(patch, type)]),
  );
  return decodedOver(source, mergePatch(source, sections));
}

/** Argo CD decodes the result over the old settings. So null takes none away, and an item keeps the fields of the one at its index. */
function decodedOver(old: Traced | undefined, node: Traced): Traced {
  const { from, content } = node;
  if (Array.isArray(content))
    return { from, content: content.map((item, index) => decodedOver(childOf(old, index), item)) };
  if (!(content instanceof Map)) return node;
  const over = ([key, child]: [string, Traced]): [string, Traced] => [
    key,
    key === 'valuesObject' ? child : decodedOver(childOf(old, key), child),
  ];
  return mapOf(from, [...entriesAt(old), ...entriesAt(node).map(over)]);
}
