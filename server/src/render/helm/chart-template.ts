// What helm takes a file for, by where it lies.
import type { Files } from '../../model/files';
import { folderOf, isInside } from '../../model/uris';
import { CHART_FILE, givesObjects } from './chart';
import { helmIgnore } from './helmignore';

function chartsAbove(files: Files, uri: string): string[] {
  const folders = uri.split('/').map((_, depth, steps) => steps.slice(0, depth).join('/'));
  return folders.filter((folder) => folder.length > 'file:///'.length && files.exists(`${folder}/${CHART_FILE}`));
}

function isTemplate(files: Files, uri: string): boolean {
  return (
    folderOf(uri).includes('/templates') && chartsAbove(files, uri).some((chart) => isInside(uri, `${chart}/templates`))
  );
}

/** It is a template whose objects are in the output, where the values switch them on. */
export function isRenderedTemplate(files: Files, uri: string): boolean {
  return givesObjects(uri) && isTemplate(files, uri);
}

export function isIgnoredTemplate(files: Files, uri: string): boolean {
  return isTemplate(files, uri) && chartsAbove(files, uri).some((chart) => helmIgnore(files, chart)(uri));
}
