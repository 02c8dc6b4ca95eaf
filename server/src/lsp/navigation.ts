import { LSPErrorCodes, ResponseError, SymbolKind, type Location } from 'vscode-languageserver/node';
import { placeOf } from '../ide/navigation/mentions';
import { NameIndex } from '../ide/navigation/name-index';
import { definitionsAt, referencesAt } from '../ide/navigation/navigate';
import { rename, renameable, RenameRefused } from '../ide/navigation/rename';
import { findSymbols } from '../ide/navigation/symbols';
import type { Place } from '../model/place';
import { cursorOf, toLocation, toWorkspaceEdit, type Editor } from './editor';
import type { Indexer } from './indexer';

export function serveNavigation(editor: Editor, indexer: Indexer): void {
  const { connection, workspace } = editor;

  /** An answer from half an index would look complete. */
  function whenIndexed<Params, Answer>(answer: (params: Params) => Answer): (params: Params) => Promise<Answer> {
    return async (params) => {
      await indexer.whenIdle();
      workspace.survey();
      try {
        return answer(params);
      } catch (error) {
        throw error instanceof RenameRefused ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
      }
    };
  }

  /** A build may read files that are not checked, such as an ignored base. */
  function toLocations(places: Place[]): Location[] {
    const index = new NameIndex(workspace);
    return places.map((place) => ({
      uri: editor.documents.clientUri(place.uri),
      range: index.linesOf(place.uri).range(place),
    }));
  }

  connection.onDefinition(whenIndexed((params) => toLocations(definitionsAt(workspace, ...cursorOf(editor, params)))));
  connection.onReferences(
    whenIndexed((params) =>
      toLocations(referencesAt(workspace, ...cursorOf(editor, params), params.context.includeDeclaration)),
    ),
  );
  connection.onWorkspaceSymbol(
    whenIndexed(({ query }) =>
      findSymbols(workspace, query).map((symbol) => ({
        name: symbol.title,
        kind: SymbolKind.Object,
        containerName: symbol.namespace ? `${symbol.kind} in ${symbol.namespace}` : symbol.kind,
        location: toLocation(editor, placeOf(symbol)),
      })),
    ),
  );
  connection.onPrepareRename(
    whenIndexed((params) => {
      const { place, name } = renameable(workspace, ...cursorOf(editor, params));
      return { range: toLocation(editor, place).range, placeholder: name };
    }),
  );
  connection.onRenameRequest(
    whenIndexed((params) => toWorkspaceEdit(editor, rename(workspace, ...cursorOf(editor, params), params.newName))),
  );
}
