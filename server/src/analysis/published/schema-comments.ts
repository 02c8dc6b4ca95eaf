// The comments with which a file names its schema: `# yaml-language-server: $schema=LOCATION`, or `# $schema: LOCATION`.
import type { CheckedFile } from '../../engine/checked-file';
import { catalogPath, type KindName } from '../../kubernetes/api/custom/published';
import { isFileUri } from '../../model/uris';
import { typeOf } from '../../predictions/api/type-of';

const COMMENT = /^#[ \t]*(?:yaml-language-server[ \t]*:[ \t]*\$schema=|\$schema:[ \t]*)(\S+)/gm;
const CATALOG_FILE = /\/([a-z\d]+_v\d[a-z\d]*\.json)$/;

export interface SchemaComment extends KindName {
  /** A URL. That of a file starts with `file:`. */
  location: string;
}

export function schemaCommentsIn(file: CheckedFile | undefined): SchemaComment[] {
  if (!file || !isFileUri(file.reading.origin.uri) || !file.text.includes('$schema')) return [];
  const { uri } = file.reading.origin;
  const objects = file.objects.filter(({ host }) => !host);
  let next = 0;
  return [...file.text.matchAll(COMMENT)].flatMap(({ 1: written, index }) => {
    // A comment above the first `---` speaks of the document below it.
    while (objects[next] && objects[next]!.piece.offset + objects[next]!.piece.text.length <= index) next++;
    const object = objects[next];
    if (!object || !URL.canParse(written!, uri)) return [];
    const [apiVersion, kind] = typeOf(object);
    const [path, location] = [catalogPath({ apiVersion, kind }), new URL(written!, uri).href];
    // Such comments are often copied along with a file for another kind, or outlive a version.
    const named = CATALOG_FILE.exec(location)?.[1];
    return path && (!named || path.endsWith(`/${named}`)) ? { apiVersion, kind, location } : [];
  });
}
