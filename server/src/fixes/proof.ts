// The one test of whether a fix may be applied unseen. It has one right answer, keeps the text of every value, touches
// no template code, does not border on a block scalar that it could belong to, and leaves its document with no new error.
import QuickLRU from 'quick-lru';
import type { Span } from '../data';
import type { Engine } from '../engine/engine';
import type { FileEdit, Finding, OfferedFix } from '../model/finding';
import { parseDocument } from '../syntax/document';
import { listItem } from '../syntax/list-item';
import type { Piece } from '../syntax/split';
import { applyEdits, type TextEdit } from '../syntax/text';
import { descend } from '../syntax/tree';
import { independent, onlyAnswerTo } from './candidates';
import { effectOf, type Effect } from './change';
import { LoneDocuments, type LoneDocument } from './lone-documents';
import { isSameFault } from '../model/finding';

/** Each proof reads its document again, so one huge document with many faults needs a limit. */
const MOST_CHARACTERS_PER_FILE = 20_000_000;
/** An error that a fix uncovers may have a fix that uncovers another. */
const MOST_FOLLOW_UPS = 3;

export interface Proof {
  /** The document shows the fault by itself, and no longer does. Otherwise only a trial can tell that the fix cures. */
  isCured: boolean;
}

export function isRepair({ rule }: Finding): boolean {
  return rule.id.startsWith('manifest/');
}

export class Prover {
  private readonly documents: LoneDocuments;
  private readonly pieces = new QuickLRU<string, Piece[]>({ maxSize: 2 });
  private readonly checked = new QuickLRU<string, LoneDocument>({ maxSize: 4 });
  private readonly spent = new Map<string, number>();

  constructor(private readonly engine: Engine) {
    this.documents = new LoneDocuments(engine);
  }

  /** Undefined if the fix is not safe. @param text Of the file, as the finding and the edits know it. */
  prove(uri: string, text: string, finding: Finding, fix: OfferedFix, edits: readonly FileEdit[]): Proof | undefined {
    if (fix !== onlyAnswerTo(finding) || edits.some((edit) => edit.uri !== uri)) return undefined;
    const piece = this.pieceAround(uri, text, edits);
    const before = piece && this.check(uri, piece.text);
    if (!before) return undefined;

    const own = edits.map((edit) => ({ ...edit, start: edit.start - piece.offset, end: edit.end - piece.offset }));
    // A document has no values until all its slips are mended, so their repairs stand or fall together.
    const fellows = isRepair(finding) ? before.findings.filter(({ rule }) => rule === finding.rule) : [];
    const after = this.check(uri, applyEdits(before.text, independent([own, ...fellows.map(answerTo)]).flat()));
    if (!after) return undefined;
    const effect = this.effect(uri, before, after, finding, finding.start - piece.offset);
    if (effect === 'unproven') return undefined;
    // Only a document that ends up right shows that a line has found its level.
    if (!this.endsWithoutNewErrors(uri, after, effect === 'moves lines' ? [] : errorsIn(before))) return undefined;

    const count = ({ findings }: LoneDocument): number => findings.filter((own) => isSameFault(own, finding)).length;
    return { isCured: count(after) < count(before) };
  }

  /** The document that holds all the edits, or, of a List, a copy with only their item. */
  private pieceAround(uri: string, text: string, edits: readonly TextEdit[]): Piece | undefined {
    const holds = ({ start, end }: Span, offset: number): boolean =>
      edits.every((edit) => edit.start >= offset + start && edit.end <= offset + end);
    const { format } = this.engine.files.get(uri)!.reading;
    let pieces = this.pieces.get(text);
    if (!pieces) this.pieces.set(text, (pieces = format.split(text)));
    const piece = pieces.find(({ offset, text }) => holds({ start: 0, end: text.length }, offset));
    if (!piece || format.isRecord || !piece.text.includes('items')) return piece;

    const { root, problems } = parseDocument(piece.text);
    const list = root && problems.length === 0 ? descend(root, ['items']).node : undefined;
    const items = list?.type === 'list' ? list.items : [];
    const index = items.findLastIndex(({ start }) => piece.offset + start <= edits[0]!.start);
    const item = index < 0 ? undefined : listItem(piece, ['items', index]);
    return item && holds(item.own, item.offset) ? item : piece;
  }

  /** Undefined past the limit. */
  private check(uri: string, text: string): LoneDocument | undefined {
    const key = `${uri}\n${text}`;
    if (this.checked.has(key)) return this.checked.get(key);
    const spent = (this.spent.get(uri) ?? 0) + text.length;
    this.spent.set(uri, spent);
    if (spent > MOST_CHARACTERS_PER_FILE) return undefined;
    return this.checked.set(key, this.documents.check(uri, text)).get(key);
  }

  private effect(uri: string, before: LoneDocument, after: LoneDocument, finding: Finding, fault?: number): Effect {
    // No rule judges a guess, so its silence would prove nothing.
    if (after.objects.some(({ guessed }) => guessed)) return 'unproven';
    const [from, to] = this.engine.files.get(uri)!.reading.format.isRecord
      ? changedExcerpt(before, after)
      : [before, after];
    if (!from || !to) return 'unproven';
    const isYaml = from.objects.length === 0 || from.objects.some(({ document }) => document);
    return effectOf({
      before: from.text,
      after: to.text,
      format: isYaml ? 'yaml' : 'resolv.conf',
      isRepair: isRepair(finding),
      fault: from === before ? fault : undefined,
      schemaOf: this.documents.schemasFor(uri),
    });
  }

  /** One fault may hide another. That is no new error if a harmless fix mends it too, as fix-all then will. */
  private endsWithoutNewErrors(
    uri: string,
    document: LoneDocument,
    known: Finding[],
    rounds = MOST_FOLLOW_UPS,
  ): boolean {
    const left = [...known];
    const uncovered = errorsIn(document).filter((error) => {
      const index = left.findIndex((other) => isSameFault(other, error));
      return index < 0 || left.splice(index, 1).length === 0;
    });
    if (uncovered.length === 0) return true;
    const answers = uncovered.map(answerTo);
    if (rounds === 0 || answers.some((edits) => edits.length === 0)) return false;
    const next = this.check(uri, applyEdits(document.text, independent(answers).flat()));
    if (!next || this.effect(uri, document, next, uncovered[0]!) !== 'harmless') return false;
    return this.endsWithoutNewErrors(uri, next, known, rounds - 1);
  }
}

const errorsIn = ({ findings }: LoneDocument): Finding[] => findings.filter(({ severity }) => severity === 'error');

const answerTo = (finding: Finding): FileEdit[] => onlyAnswerTo(finding)?.edits() ?? [];

type Excerpt = Pick<LoneDocument, 'text' | 'objects'>;

/** Of a page with files among its prose: the one file that differs, as it was and as it is. */
function changedExcerpt(...pages: [before: LoneDocument, after: LoneDocument]): (Excerpt | undefined)[] {
  return pages.map(({ objects }, side) => {
    const others = new Set(pages[1 - side]!.objects.map(({ piece }) => piece.text));
    const changed = objects.filter(({ piece, printed }) => !printed && !others.has(piece.text));
    const [text, another] = new Set(changed.map(({ piece }) => piece.text));
    return text === undefined || another !== undefined ? undefined : { text, objects: changed };
  });
}
