import { LSPErrorCodes, ResponseError, SymbolKind, type Location } from 'vscode-languageserver/node';
import { RenameRefused, type Located } from '../analysis/navigation';
import { cursorOf, toLocation, toWorkspaceEdit, type Editor } from './editor';
import type { Indexer } from './indexer';

export function serveNavigation(editor: Editor, indexer: Indexer): void {
  const { connection } = editor;
  const { navigation } = editor.analysis;

  /** An answer from half an index would look complete. */
  function whenIndexed<Params, Answer>(answer: (params: Params) => Answer): (params: Params) => Promise<Answer> {
    return async (params) => {
      await indexer.whenIdle();
      try {
        return answer(params);
      } catch (error) {
        throw error instanceof RenameRefused ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
      }
    };
  }

  function toLocations(places: Located[]): Location[] {
    return places.map(({ uri, range }) => ({ uri: editor.documents.clientUri(uri), range }));
  }

  connection.onDefinition(whenIndexed((params) => toLocations(navigation.definitions(...cursorOf(editor, params)))));
  connection.onReferences(
    whenIndexed((params) =>
      toLocations(navigation.references(...cursorOf(editor, params), params.context.includeDeclaration)),
    ),
  );
  connection.onWorkspaceSymbol(
    whenIndexed(({ query }) =>
      navigation.symbols(query).map((symbol) => ({
        name: symbol.title,
        kind: SymbolKind.Object,
        containerName: symbol.namespace ? `${symbol.kind} in ${symbol.namespace}` : symbol.kind,
        location: toLocation(editor, symbol.place),
      })),
    ),
  );
  connection.onPrepareRename(
    whenIndexed((params) => {
      const { place, name } = navigation.renameable(...cursorOf(editor, params));
      return { range: toLocation(editor, place).range, placeholder: name };
    }),
  );
  connection.onRenameRequest(
    whenIndexed((params) => toWorkspaceEdit(editor, navigation.rename(...cursorOf(editor, params), params.newName))),
  );
}
