// The texts of a chart and of what lies in its `charts/`, whether in folders or packed.
import type { Files } from '../../../model/files';
import { nameOf, relativePath } from '../../../model/uris';
import { CHART_FILE, childrenOf, subchartsOf, uriIn } from '../chart';
import { helmIgnore } from '../helmignore';
import { archiveAt, unpack, type Archive } from './archive';

export interface ChartText {
  /** From the chart's folder. */
  path: string;
  text: string;
  /** None in a packed chart. */
  uri?: string;
}

export interface ChartSource {
  /** None for a packed chart. */
  folder?: string;
  read(path: string): string | undefined;
  /** The texts in `templates/`. */
  templates: ChartText[];
  /** The texts that `.Files` gives. */
  others(): ChartText[];
  subcharts: ChartSource[];
  /** Helm would load something in it that could not be read here. */
  hasUnread: boolean;
}

export const SCHEMA_FILE = 'values.schema.json';
const DEEPEST = 8;
const TEXT_FILE = /\.(?:ya?ml|tpl|txt|json)$/;
const NOT_IN_FILES = /^(?:(?:templates|charts)(?:\/|$)|(?:Chart\.yaml|values\.yaml|values\.schema\.json|\.git)$)/;

/** @param fetched The URIs of the archives that stand in for those which its `charts/` lacks. */
export function chartSourceAt(files: Files, top: string, fetched: readonly string[] = []): ChartSource {
  const isIgnored = helmIgnore(files, top);
  const inFolder = (folder: string, depth: number): ChartSource => {
    const textsAt = (uri: string, level: number): ChartText[] => {
      if (isIgnored(uri) || level > DEEPEST) return [];
      const children = TEXT_FILE.test(uri) ? [] : childrenOf(files, uri);
      if (children.length > 0) return children.flatMap((child) => textsAt(child, level + 1));
      const text = files.text(uri);
      return text === undefined ? [] : [{ path: relativePath(uri, folder), text, uri }];
    };
    const packed = childrenOf(files, `${folder}/charts`).filter((uri) => uri.endsWith('.tgz'));
    const found = [
      ...subchartsOf(files, folder).map((child) => (depth < DEEPEST ? inFolder(child, depth + 1) : undefined)),
      ...packed.map((uri) => inArchive(archiveAt(files, uri), depth + 1)),
      ...(depth === 0 ? fetched.flatMap((uri) => inArchive(archiveAt(files, uri), 1) ?? []) : []),
    ];
    const read = (path: string): string | undefined => files.text(uriIn(folder, path));
    const hasUnreadSchema = read(SCHEMA_FILE) === undefined && files.exists(uriIn(folder, SCHEMA_FILE));
    return {
      folder,
      read,
      templates: textsAt(`${folder}/templates`, 0),
      others: () =>
        childrenOf(files, folder).flatMap((child) => (NOT_IN_FILES.test(nameOf(child)) ? [] : textsAt(child, 0))),
      subcharts: found.filter((source) => source !== undefined),
      hasUnread: hasUnreadSchema || found.some((source) => source?.hasUnread ?? true),
    };
  };
  return inFolder(top, 0);
}

const unpacked = new WeakMap<Archive, ChartSource>();

function inArchive(archive: Archive | undefined, depth: number): ChartSource | undefined {
  if (!archive?.has(CHART_FILE) || depth > DEEPEST) return undefined;
  if (unpacked.has(archive)) return unpacked.get(archive);
  const paths = [...archive.keys()];
  const read = (path: string): string | undefined => archive.get(path)?.toString();
  const texts = (among: string[]): ChartText[] => among.map((path) => ({ path, text: read(path)! }));
  const below = (folder: string): Archive =>
    new Map(
      [...archive].flatMap(([path, bytes]) => (path.startsWith(folder) ? [[path.slice(folder.length), bytes]] : [])),
    );
  const found = paths.flatMap((path) => {
    if (/^charts\/[^/]+\.tgz$/.test(path)) return [inArchive(unpack(archive.get(path)!), depth + 1)];
    const folder = /^(charts\/[^/]+\/)Chart\.yaml$/.exec(path)?.[1];
    return folder ? [inArchive(below(folder), depth + 1)] : [];
  });
  unpacked.set(archive, {
    read,
    templates: texts(paths.filter((path) => path.startsWith('templates/'))),
    others: () => texts(paths.filter((path) => !NOT_IN_FILES.test(path))),
    subcharts: found.filter((source) => source !== undefined),
    hasUnread: found.some((source) => source?.hasUnread ?? true),
  });
  return unpacked.get(archive);
}

/** It and all that it holds. */
export function sourcesIn(source: ChartSource): ChartSource[] {
  return [source, ...source.subcharts.flatMap(sourcesIn)];
}
