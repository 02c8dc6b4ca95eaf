// The objects of source files, as they are in one snapshot.
import QuickLRU from 'quick-lru';
import { at, type Path } from '../data';
import { SourceFile } from '../files/source-file';
import { formatOf } from '../formats/all';
import type { Member } from '../model/build';
import type { FileObject } from '../model/file-object';
import type { Files } from '../model/files';
import { identityOf } from '../model/identity';
import { FLAWED_DOCUMENT, type Origin } from '../model/object';
import { folderOf, nameOf } from '../model/uris';
import { sharedDocument, type YamlDocument } from '../syntax/document';
import { splitDocuments } from '../syntax/split';
import { perSnapshot } from '../model/caching';
import { WeakValues } from '../weak-values';

const originOf = (uri: string): Origin => ({ type: 'file', uri, folder: folderOf(uri) });

interface Read {
  text: string;
  objects: FileObject[];
}

/** Within a snapshot a file always gives the same objects. A later one reuses them if the text is the same. */
function oncePerSnapshot(
  read: (text: string, uri: string) => FileObject[],
): (files: Files, uri: string) => FileObject[] {
  // Recent ones are kept for the next survey, and older ones are shared for as long as a snapshot has them.
  const recent = new QuickLRU<string, Read>({ maxSize: 1000 });
  const held = new WeakValues<Read>();
  const readIn = perSnapshot((files, uri): Read => {
    const text = files.text(uri) ?? '';
    const earlier = held.get(uri);
    const current = earlier?.text === text ? earlier : held.set(uri, { text, objects: read(text, uri) });
    recent.set(uri, current);
    return current;
  });
  return (files, uri) => readIn(files, uri).objects;
}

export const objectsOf = oncePerSnapshot((text, uri) => {
  const format = formatOf({ path: uri, name: nameOf(uri), text, isAskedFor: false });
  const file = new SourceFile({ origin: originOf(uri), format, partial: true });
  return file.update({ text }).added;
});

/** One object for each document of a text, so that text which is no manifest can take positions and edits. */
function standIns(
  text: string,
  make: (piece: FileObject['piece'], index: number) => Pick<FileObject, 'origin' | 'piece' | 'host'>,
): FileObject[] {
  return splitDocuments(text).map((piece, index) => {
    let document: YamlDocument | undefined;
    const read = (): YamlDocument => (document ??= sharedDocument(piece.text));
    return {
      kind: '',
      partial: true,
      path: [],
      ordinal: 0,
      get document() {
        return read();
      },
      // A JSON patch is a list, which the readers of data take in their stride.
      get data() {
        return read().value as FileObject['data'];
      },
      ...make(piece, index),
    };
  });
}

export const documentsOf = oncePerSnapshot((text, uri) =>
  standIns(text, (piece) => ({ origin: originOf(uri), piece })),
);

/** One object for each line of a file that is no YAML, such as an env file. */
export const linesOf = oncePerSnapshot((text, uri) =>
  [...text.matchAll(/\S.*/g)].flatMap((line) =>
    standIns(line[0], (piece) => ({ origin: originOf(uri), piece: { ...piece, offset: line.index } })).slice(0, 1),
  ),
);

export function documentsInString(object: FileObject, path: Path): FileObject[] {
  const { origin, piece } = object;
  return standIns(String(at(object.data, ...path)), (_, document) => ({
    origin,
    piece,
    host: { object, path, document },
  }));
}

/** The objects of these files, where nothing changes them. */
export function membersAsWritten(files: Files, uris: readonly string[]): Member[] {
  return uris
    .flatMap((uri) => objectsOf(files, uri))
    .filter(({ host, kind, name }) => !host && kind !== FLAWED_DOCUMENT && name !== undefined)
    .map((object) => {
      const identity = identityOf(object.data);
      return { identity, earlier: [identity], declaration: { object, base: [], mount: [] }, changes: [], aims: [] };
    });
}

/** The same files, with these texts as if they were unsaved. */
export function withTexts(files: Files, texts: readonly (readonly [uri: string, text: string])[]): Files {
  const own = new Map(texts);
  return {
    ...files,
    unsaved: new Map([...files.unsaved, ...own]),
    text: (uri) => own.get(uri) ?? files.text(uri),
    exists: (uri) => own.has(uri) || files.exists(uri),
  };
}
