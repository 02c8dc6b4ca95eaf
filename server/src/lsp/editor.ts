import type {
  ClientCapabilities,
  Connection,
  Location,
  TextDocumentPositionParams,
  WorkspaceEdit,
} from 'vscode-languageserver/node';
import type { InitializationOptions } from '../protocol';
import type { Place } from '../model/place';
import type { FileEdit } from '../analysis/plain-finding';
import { canonical } from '../model/uris';
import type { EditorAnalysis } from '../analysis/editor-analysis';
import type { Documents } from './documents';

/** What the parts of the server share about their one client. */
export interface Editor {
  connection: Connection;
  analysis: EditorAnalysis;
  documents: Documents;
  capabilities: ClientCapabilities;
  environment: InitializationOptions;
  /** The setting `leadline.schemaSupport`. */
  withSchemas: boolean;
  /** The setting `leadline.backgroundChecks`. */
  withBackgroundChecks: boolean;
  log(error: unknown, doing?: string): void;
}

/** Editors other than VS Code have no notion of trust, and start a server only where their user has set it up. */
export function isTrusted({ environment }: Editor): boolean {
  return environment.trusted !== false;
}

export function cursorOf(
  { analysis }: Editor,
  { textDocument, position }: TextDocumentPositionParams,
): [uri: string, offset: number] {
  const uri = canonical(textDocument.uri);
  return [uri, analysis.texts.get(uri)?.lines.offset(position) ?? 0];
}

export function toLocation({ analysis, documents }: Editor, place: Place): Location {
  return { uri: documents.clientUri(place.uri), range: analysis.texts.get(place.uri)!.lines.range(place) };
}

/** Where the client allows it, edits name the version that they were made for, so that it refuses them on a later one. */
export function toWorkspaceEdit(editor: Editor, fileEdits: readonly FileEdit[]): WorkspaceEdit {
  const changes = [...new Set(fileEdits.map(({ uri }) => uri))].map((uri) => ({
    textDocument: { uri: editor.documents.clientUri(uri), version: editor.documents.version(uri) ?? null },
    edits: fileEdits
      .filter((edit) => edit.uri === uri)
      .map((edit) => ({ range: toLocation(editor, edit).range, newText: edit.text })),
  }));
  if (editor.capabilities.workspace?.workspaceEdit?.documentChanges) return { documentChanges: changes };
  return { changes: Object.fromEntries(changes.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
}

/** An edit that makes a new file. Not every client can. */
export function toCreation({ capabilities }: Editor, { uri, text }: FileEdit): WorkspaceEdit | undefined {
  if (!capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('create')) return undefined;
  const top = { line: 0, character: 0 };
  return {
    documentChanges: [
      { kind: 'create', uri },
      { textDocument: { uri, version: null }, edits: [{ range: { start: top, end: top }, newText: text }] },
    ],
  };
}
