import { relative, sep } from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { leadline } from '../../../support/project';

/** `changes` pairs a file with its text edits. */
export function applyEdits(files, changes) {
  const edited = changes.map(([file, edits]) => [
    file,
    TextDocument.applyEdits(TextDocument.create(file, 'yaml', 0, files[file]), edits),
  ]);
  return { ...files, ...Object.fromEntries(edited) };
}

export function changesOfWorkspaceEdit(folder, { changes, documentChanges }) {
  const byUri = documentChanges?.map(({ textDocument, edits }) => [textDocument.uri, edits]) ?? Object.entries(changes);
  return byUri.map(([uri, edits]) => [relative(folder, URI.parse(uri).fsPath).replaceAll(sep, '/'), edits]);
}

const textEdit = ({ deletedRegion: { startLine, startColumn, endLine, endColumn }, insertedContent }) => ({
  range: {
    start: { line: startLine - 1, character: startColumn - 1 },
    end: { line: endLine - 1, character: endColumn - 1 },
  },
  newText: insertedContent.text,
});

const placeOf = ({ artifactLocation, region }) => ({ file: artifactLocation.uri, line: region.startLine });

/** Runs `leadline check`, and reads the findings from SARIF, which holds the edits of their fixes. */
export async function check(folder, ...args) {
  const { status, stdout, stderr } = await leadline(['check', '--format', 'sarif', ...args], { cwd: folder });
  if (status !== 0 && status !== 1) throw new Error(stderr);
  return JSON.parse(stdout).runs[0].results.map(
    ({ ruleId, message, locations: [{ physicalLocation }], relatedLocations = [], fixes }) => ({
      rule: ruleId,
      message: message.text,
      ...placeOf(physicalLocation),
      related: relatedLocations.map((other) => placeOf(other.physicalLocation)),
      fixes: fixes.map(({ description, artifactChanges }) => ({
        title: description.text,
        changes: artifactChanges.map(({ artifactLocation, replacements }) => [
          artifactLocation.uri,
          replacements.map(textEdit),
        ]),
      })),
    }),
  );
}
