import type { Origin } from '../model/object';
import type { Piece } from '../syntax/split';
import { LineIndex } from '../syntax/text';
import type { Format } from '../formats/format';
import { unreadDefinition } from '../formats/unread-definition';
import { CRD } from '../kubernetes/api/custom/definition';
import type { FileObject } from '../model/file-object';
import { afterMark } from '../syntax/byte-order-mark';
import { refusalOfDocuments } from './room';

export interface FileContent {
  /** Without the byte order mark. Of a file past the size limit, only the beginning. */
  text: string;
  /** Set if the file starts with a byte order mark. */
  encoding?: string;
  /** Why the file cannot be checked. */
  refusal?: string;
}

export function isSameContent(a: FileContent | undefined, b: FileContent | undefined): boolean {
  return a?.text === b?.text && a?.encoding === b?.encoding && a?.refusal === b?.refusal;
}

export interface Reading {
  origin: Origin;
  format: Format;
  partial: boolean;
  /** Large CRDs too. */
  readsAll?: boolean;
}

interface Part {
  piece: Piece;
  objects: FileObject[];
  definitions: FileObject[];
}

export interface ObjectChanges {
  added: FileObject[];
  removed: FileObject[];
}

/** A file's text and objects. An edit replaces only the objects of the documents that it touched. */
export class SourceFile {
  content: FileContent = { text: '' };
  /** Its CRDs, also those that are only indexed and so are not among its objects. */
  definitions: FileObject[] = [];
  private parts: Part[] = [];
  private allObjects?: FileObject[];
  private lineIndex?: LineIndex;

  constructor(readonly reading: Reading) {}

  get text(): string {
    return this.content.text;
  }

  get lines(): LineIndex {
    return (this.lineIndex ??= new LineIndex(this.text));
  }

  get objects(): FileObject[] {
    return (this.allObjects ??= this.parts.flatMap(({ objects }) => objects));
  }

  objectsAt(offset: number): FileObject[] {
    const part = this.parts.findLast(({ piece }) => piece.offset <= offset);
    // A format may find smaller pieces inside one, such as a manifest in a ticket.
    const isAround = (piece: Piece): boolean =>
      piece === part?.piece || (piece.offset <= offset && offset <= piece.offset + piece.text.length);
    return part?.objects.filter(({ piece, printed }) => !printed && isAround(piece)) ?? [];
  }

  update(content: FileContent): ObjectChanges {
    const isSameEncoding = encodingOf(content) === encodingOf(this.content);
    this.content = content;
    this.lineIndex = this.allObjects = undefined;
    let pieces = content.refusal ? [] : this.reading.format.split(content.text);
    const refusal = this.reading.origin.type === 'file' ? refusalOfDocuments(pieces.length) : undefined;
    if (refusal) [this.content, pieces] = [{ ...content, refusal }, []];
    const old = this.parts;
    const reusable = isSameEncoding ? Math.min(old.length, pieces.length) : 0;
    let head = 0;
    while (head < reusable && old[head]!.piece.text === pieces[head]!.text) head++;
    let tail = 0;
    while (tail < reusable - head && old.at(-1 - tail)!.piece.text === pieces.at(-1 - tail)!.text) tail++;

    const fresh = pieces.slice(head, pieces.length - tail).map((piece) => this.recognise(piece));
    this.parts = [...old.slice(0, head), ...fresh, ...old.slice(old.length - tail)];
    for (const [index, { piece }] of this.parts.entries()) piece.offset = pieces[index]!.offset;
    this.definitions = this.parts.flatMap(({ definitions }) => definitions);
    return {
      added: fresh.flatMap(({ objects }) => objects),
      removed: old.slice(head, old.length - tail).flatMap(({ objects }) => objects),
    };
  }

  private recognise(piece: Piece): Part {
    const { origin, format, partial, readsAll } = this.reading;
    const objects = format.read(piece, { origin, partial, readsAll, encoding: encodingOf(this.content) });
    const unread = objects.length === 0 ? unreadDefinition(piece, origin) : undefined;
    const definitions = unread
      ? [unread]
      : objects.filter(({ kind, host, guessed }) => kind === CRD && !host && !guessed);
    return { piece, objects, definitions };
  }
}

/** Some editors leave the byte order mark in the text that they send. */
function encodingOf({ text, encoding }: FileContent): string | undefined {
  return afterMark(text) > 0 ? 'utf-8' : encoding;
}
