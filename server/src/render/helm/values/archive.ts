// The files of a packed chart.
import { posix } from 'node:path';
import QuickLRU from 'quick-lru';
import { tar, zlib } from '../../../libraries';
import type { Files } from '../../../model/files';
import { pathOf } from '../../../model/uris';

/** Contents, by their paths from the chart's folder. */
export type Archive = ReadonlyMap<string, Buffer>;

/** Helm refuses a chart that unpacks to more. */
const MOST_BYTES = 100 * 2 ** 20;
const recent = new QuickLRU<string, Archive | undefined>({ maxSize: 30 });

/** Undefined if it cannot be read. The same object for as long as the file is the same. */
export function archiveAt(files: Files, uri: string): Archive | undefined {
  if (files.isOutside(uri)) return undefined;
  try {
    const file = files.disk.binaryFile(pathOf(uri));
    if (!file || file.size > MOST_BYTES) return undefined;
    const key = `${uri} ${file.version}`;
    if (!recent.has(key)) recent.set(key, unpack(file.read()));
    return recent.get(key);
  } catch {
    return undefined;
  }
}

export function unpack(packed: Buffer): Archive | undefined {
  const contents = new Map<string, Buffer>();
  try {
    new (tar().Parser)({
      strict: true,
      onReadEntry(entry) {
        const chunks: Buffer[] = [];
        const path = posix.normalize(entry.path.split(/[/\\]/).slice(1).join('/'));
        entry.on('end', () => entry.type === 'File' && contents.set(path, Buffer.concat(chunks)));
        entry.on('data', (chunk) => chunks.push(chunk));
      },
    }).end(zlib().gunzipSync(packed, { maxOutputLength: MOST_BYTES }));
  } catch {
    return undefined;
  }
  return contents;
}
