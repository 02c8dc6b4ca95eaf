// What a chart's folder holds, as helm sees it.
import { resolve } from 'node:path';
import { at, isMap, stringAt, type Value } from '../../data';
import type { Files } from '../../model/files';
import { canonical, fileUri, folderOf, pathOf } from '../../model/uris';
import { documentsOf } from '../sources';
import { helmIgnore } from './helmignore';

export const CHART_FILE = 'Chart.yaml';
export const DEFAULTS_FILE = 'values.yaml';
export const LISTS_OF_DEPENDENCIES = [CHART_FILE, 'requirements.yaml'];

export interface Dependency {
  name: string;
  /** Its alias or else its name: its key in the values, and its folder in what helm prints. */
  key: string;
  repository: string;
  version: string;
  /** Dotted paths of values. The first that is set says whether it is used. */
  conditions: string[];
  /** The dependency that has it, unless the release's own chart does. */
  parent?: Dependency;
}

/** The URI of a path with forward slashes inside a folder. */
export function uriIn(folder: string, path: string): string {
  if (/^[\w.-]+$/.test(path) && !folder.endsWith('/')) return `${folder}/${path}`;
  return canonical(`${folder}/${path.split('/').map(encodeURIComponent).join('/')}`);
}

/** The URI of a dependency that lies elsewhere in the files. */
export function localFolderOf({ repository }: Dependency, folder: string): string | undefined {
  const path = /^file:\/\/(.*)/.exec(repository)?.[1];
  return path === undefined ? undefined : fileUri(resolve(pathOf(folder), path));
}

export function dataOf(files: Files, uri: string): Value | undefined {
  return documentsOf(files, uri).find(({ data }) => isMap(data))?.data;
}

export function dependenciesOf(files: Files, folder: string): Dependency[] {
  return LISTS_OF_DEPENDENCIES.flatMap((file) => {
    const listed = at(dataOf(files, uriIn(folder, file)), 'dependencies');
    return (Array.isArray(listed) ? listed : []).map((item) => {
      const name = stringAt(item, 'name') ?? '';
      return {
        name,
        key: stringAt(item, 'alias') ?? name,
        repository: stringAt(item, 'repository') ?? '',
        version: String(at(item, 'version') ?? '*'),
        conditions: stringAt(item, 'condition')?.split(/\s*,\s*/) ?? [],
      };
    });
  });
}

/** The URIs of what a folder holds, saved or not. */
export function childrenOf(files: Files, folder: string): string[] {
  const unsaved = [...files.unsaved.keys()].filter((uri) => folderOf(uri) === folder);
  const entries = files.disk.entriesOf(pathOf(folder));
  const saved = entries.length > 0 && files.isOutside(folder) ? [] : entries.map(({ name }) => uriIn(folder, name));
  return [...new Set([...saved, ...unsaved])].sort();
}

/** The folders of the unpacked charts in a chart's `charts/`. */
export function subchartsOf(files: Files, folder: string): string[] {
  return childrenOf(files, `${folder}/charts`).filter((child) => files.exists(`${child}/${CHART_FILE}`));
}

const DEEPEST_FOLDER = 8;

/** What helm reads in `templates/`, and then in that of each unpacked subchart. */
export function templateFilesOf(files: Files, folder: string): string[] {
  const filesAt = (uri: string, depth: number): string[] => {
    const children = /\.(ya?ml|tpl|txt)$/.test(uri) || depth > DEEPEST_FOLDER ? [] : childrenOf(files, uri);
    return children.length > 0 ? children.flatMap((child) => filesAt(child, depth + 1)) : depth > 0 ? [uri] : [];
  };
  const inChart = (chart: string, depth: number): string[] => [
    ...filesAt(`${chart}/templates`, 0),
    ...(depth > DEEPEST_FOLDER ? [] : subchartsOf(files, chart)).flatMap((subchart) => inChart(subchart, depth + 1)),
  ];
  const isIgnored = helmIgnore(files, folder);
  return inChart(folder, 0).filter((uri) => !isIgnored(uri));
}

/** It is no helper, note or test. */
export function givesObjects(template: string): boolean {
  return !/\/(?:_[^/]*|NOTES\.txt)$|\/templates\/tests\//.test(template);
}

/** A disk that ignores case also finds `chart.yaml` by this name, and helm does not take that. */
export function isChartFile(files: Files, uri: string): boolean {
  const spellings = childrenOf(files, folderOf(uri)).filter((other) => other.toLowerCase() === uri.toLowerCase());
  return spellings.length === 0 || spellings.includes(uri);
}
