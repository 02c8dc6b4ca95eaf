import { TextDocumentSaveReason, type Diagnostic, type Position } from 'vscode-languageserver/node';
import { CaretMoved } from '../protocol';
import type { PlainFinding } from '../analysis/plain-finding';
import { canonical } from '../model/uris';
import { toDiagnostic } from './diagnostics';
import type { Change } from './documents';
import type { Editor } from './editor';
import { isBlank, isHalfTyped, isYetToBeTyped, typedPart } from './half-typed';
import { HALF_TYPED_PAUSE_MS } from './pauses';

interface CaretIn {
  uri: string;
  position: Position;
}

/** From a keystroke until the caret is moved away. */
interface Run extends CaretIn {
  /** Ends the run, where the client's caret is not known to be at the edit. */
  pause?: NodeJS.Timeout;
  /** The caret has come to this line, and nothing has been typed on it since. */
  isOnNewLine: boolean;
  /** The position is worked out from an edit, and the client has not confirmed it. */
  isPresumed: boolean;
}

const isBreak = ({ code }: Diagnostic): boolean => code === 'manifest/syntax' || code === 'manifest/build';

/** Follows the caret, and holds back the findings on what is still being typed. */
export class Typing {
  private caret?: CaretIn;
  private run?: Run;

  constructor(private readonly editor: Editor) {
    const { connection, documents } = editor;
    documents.on('changed', (uri, changes) => this.changed(uri, changes));
    documents.on('closed', (uri) => uri === this.run?.uri && this.end());
    connection.onNotification(CaretMoved, ({ uri, position }) =>
      this.moved(uri && position ? { uri: canonical(uri), position } : undefined),
    );
    // Saving after a delay happens in the middle of a word.
    connection.onWillSaveTextDocument(({ reason }) => reason !== TextDocumentSaveReason.AfterDelay && this.end());
  }

  /** What to show of a document's findings, given what is shown now. */
  diagnostics(uri: string, findings: PlainFinding[], shown: Diagnostic[]): Diagnostic[] {
    const { editor, run } = this;
    const all = findings.map((finding) => toDiagnostic(editor, uri, finding));
    const file = editor.analysis.texts.get(uri);
    if (run?.uri !== uri || !file) return all;
    const { line } = run.position;
    const caret = file.lines.offset(run.position);
    const said = new Set(shown.map(({ message }) => message));
    const placeOf = ({ code, range }: Diagnostic): string => `${code} ${range.start.line}`;
    const places = new Set(shown.map(placeOf));

    const isHeld = (diagnostic: Diagnostic, index: number): boolean => {
      const { start, end } = diagnostic.range;
      const isAtCaret = start.line <= line && line <= end.line;
      const [wasSaid, wasThere] = [said.has(diagnostic.message), places.has(placeOf(diagnostic))];
      if (run.pause) {
        if (isBreak(diagnostic) && !shown.some(isBreak)) return true;
        return !wasSaid && !(isAtCaret && wasThere) && isHalfTyped(findings[index]!, file.text, caret);
      }
      if (run.isOnNewLine) return !wasSaid && (isAtCaret || isYetToBeTyped(findings[index]!, file.text, caret));
      // Whatever else is new comes of the line that is being typed.
      return isAtCaret ? !(wasSaid && wasThere) : !wasThere;
    };
    const held = new Set(all.filter(isHeld));
    // While a half-typed line breaks the text nothing else is found, and the other squiggles must not blink.
    const keepsShown = [...held].some(isBreak) && (run.pause || !run.isOnNewLine);
    return keepsShown ? shown : all.filter((diagnostic) => !held.has(diagnostic));
  }

  private changed(uri: string, changes: Change[]): void {
    const line = this.caret?.uri === uri ? this.caret.position.line : -1;
    const atCaret = changes.find(({ range }) => range.start.line <= line && line <= range.end.line);
    const change = atCaret ?? changes.at(-1);
    if (!change) return;
    this.end();
    const typed = typedPart(change.text)?.split('\n');
    if (!typed) return;
    const { start } = change.range;
    const character = (typed.length > 1 ? 0 : start.character) + typed.at(-1)!.length;
    const position = { line: start.line + typed.length - 1, character };
    if (atCaret) this.caret = { uri, position };
    this.run = {
      uri,
      position,
      pause: atCaret ? undefined : setTimeout(() => this.end(), HALF_TYPED_PAUSE_MS),
      isOnNewLine: changes.some(({ range, text }) => range.start.line !== range.end.line || text.includes('\n')),
      isPresumed: true,
    };
  }

  private moved(caret: CaretIn | undefined): void {
    const { run } = this;
    this.caret = caret;
    if (!run || run.pause) return;
    const lines = this.editor.analysis.texts.get(run.uri)?.lines;
    if (caret?.uri !== run.uri || !lines) return this.end();
    const [from, to] = [run.position, caret.position];
    const text = lines.line(to.line);
    const isOnNewLine = to.line !== from.line;
    const passed = text.slice(Math.min(from.character, to.character), Math.max(from.character, to.character));
    // Tab leads from one blank of a completion to the next.
    const goesOn = isOnNewLine ? isBlank(text) : run.isPresumed || text.trim() === '' || !/\s/.test(passed);
    if (!goesOn) return this.end();
    this.run = { ...caret, isOnNewLine: isOnNewLine || run.isOnNewLine, isPresumed: false };
    if (isOnNewLine) this.editor.analysis.checks.markStale(run.uri);
  }

  private end(): void {
    if (!this.run) return;
    clearTimeout(this.run.pause);
    this.editor.analysis.checks.markStale(this.run.uri);
    this.run = undefined;
  }
}
