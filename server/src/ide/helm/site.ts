// Tells which chart a document gives values to, or is a template of.
import type { ValuesSite } from '../../model/build';
import type { Files } from '../../model/files';
import { folderOf, isFileUri, nameOf } from '../../model/uris';
import { CHART_FILE, DEFAULTS_FILE } from '../../render/helm/chart';
import type { IdeContext } from '../context';

export function valuesSitesIn(workspace: IdeContext, files: Files, uri: string): ValuesSite[] {
  if (!isFileUri(uri)) return [];
  if (nameOf(uri) === DEFAULTS_FILE && isChart(files, folderOf(uri)))
    return [{ uri, chart: folderOf(uri), prefix: [] }];
  return valuesSitesNear(workspace, uri).filter((site) => site.uri === uri);
}

/** Where the releases that read a file have their values. */
export function valuesSitesNear({ builds }: IdeContext, uri: string): ValuesSite[] {
  return builds.reading(uri).flatMap((build) => build.valuesSites?.() ?? []);
}

/** The folder of the outermost chart that a template is part of. */
export function chartOfTemplate(files: Files, uri: string): string | undefined {
  const folders = isFileUri(uri) ? [...uri.matchAll(/\/templates(?=\/)/g)].map(({ index }) => uri.slice(0, index)) : [];
  let chart = folders.findLast((folder) => isChart(files, folder));
  while (chart && nameOf(folderOf(chart)) === 'charts' && isChart(files, folderOf(folderOf(chart))))
    chart = folderOf(folderOf(chart));
  return chart;
}

const isChart = (files: Files, folder: string): boolean => files.exists(`${folder}/${CHART_FILE}`);
