// All that a tool is given to read, as one short text.
import { join } from 'node:path';
import QuickLRU from 'quick-lru';
import { digestOf } from '../cache/digest';
import { observe } from '../cache/observations';
import { SKIPPED_FOLDERS } from '../files/disk';
import { LOCAL_DISK } from '../files/local-disk';
import type { Disk, Files } from '../model/files';
import { fileUri, pathOf } from '../model/uris';
import { unsavedAmong, type Mount } from './staging';

/** Past these, reading costs more than the render that it might save. */
const MOST = { files: 5000, bytes: 64 * 2 ** 20 };

export interface ToolInput {
  files: Files;
  /** The URIs of all the files and folders that the tool reads among them. */
  needed: readonly string[];
  mounts?: readonly Mount[];
  /** The path of a downloaded chart, which the tool reads where it is. */
  archive?: string;
}

export interface Fingerprint {
  digest: string;
  /** As helm's templates, they may give another output at another time. */
  mayReadClock: boolean;
  /** False if a file has been written since, so that a tool may have seen another text. */
  stillHolds(): boolean;
}

const digests = new QuickLRU<string, { version: string; digest: string; readsClock: boolean }>({ maxSize: 20_000 });

/** A template action that calls `now` or `ago`. */
const CLOCK = /\{\{(?!-? *\/\*)(?:[^}]{0,500}[\s(|-])?(?:now|ago)[\s)|}]/;

const readsClock = (content: Buffer | string): boolean =>
  content.includes('{{') && (content.includes('now') || content.includes('ago')) && CLOCK.test(content.toString());

/** Undefined if the input is too large, or a part of it cannot be read. */
export function fingerprintOf({ files, needed, mounts = [], archive }: ToolInput): Fingerprint | undefined {
  const lines: string[] = [];
  const seen: { disk: Disk; path: string; version?: string; names?: string }[] = [];
  const entered = new Set<string>();
  const unsaved = new Map(unsavedAmong(files, needed).map(([uri, text]) => [pathOf(uri), text]));
  let bytes = 0;
  let mayReadClock = [...unsaved.values()].some(readsClock);

  const add = (disk: Disk, path: string): void => {
    if (unsaved.has(path)) return;
    if (disk === files.disk && files.isOutside(fileUri(path))) return void lines.push(`${path} outside`);
    const [file, real] = [disk.binaryFile(path), disk.realPath(path)];
    bytes += file?.size ?? 0;
    if (bytes > MOST.bytes || seen.length > MOST.files) throw new RangeError();
    // Kustomize resolves paths from a link's target.
    if (real !== path) lines.push(`${path} leads to ${real}`);
    if (file) {
      const { version } = file;
      if (digests.get(path)?.version !== version) {
        const content = file.read();
        digests.set(path, { version, digest: digestOf(content), readsClock: readsClock(content) });
      }
      const { digest } = digests.get(path)!;
      mayReadClock ||= digests.get(path)!.readsClock;
      observe('bytes', path, () => digest);
      seen.push({ disk, path, version });
      lines.push(`${path} ${digest}`);
    } else if (!disk.isFolder(path)) {
      seen.push({ disk, path });
      lines.push(`${path} absent ${disk.linkTarget(path)}`);
    } else if (!entered.has(real)) {
      entered.add(real);
      const names = namesIn(disk, path);
      seen.push({ disk, path, names: names.join('/') });
      for (const name of names) add(disk, join(path, name));
    }
  };

  try {
    for (const [path, text] of unsaved) lines.push(`${path} ${digestOf(text)}`);
    for (const uri of needed) add(files.disk, pathOf(uri));
    for (const [, source] of mounts) add(files.disk.isFolder(source) ? files.disk : LOCAL_DISK, source);
    if (archive) add(LOCAL_DISK, archive);
  } catch {
    return undefined;
  }
  return {
    digest: digestOf(JSON.stringify([lines.sort(), mounts])),
    mayReadClock,
    stillHolds: () =>
      seen.every(({ disk, path, version, names }) =>
        names === undefined ? disk.binaryFile(path)?.version === version : namesIn(disk, path).join('/') === names,
      ),
  };
}

const namesIn = (disk: Disk, folder: string): string[] =>
  disk.entriesOf(folder).flatMap(({ name }) => (SKIPPED_FOLDERS.has(name) ? [] : name));
