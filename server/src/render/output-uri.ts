import { URI } from 'vscode-uri';
import { folderOf, spell } from '../model/uris';

/** The id of a rendered build, under which editors open its output. */
export function outputUri(entry: string, name: string): string {
  const path = `${URI.parse(folderOf(entry)).path}/${name.replaceAll('/', '_')} (rendered).yaml`;
  return spell(URI.from({ scheme: 'leadline-render', path }));
}
