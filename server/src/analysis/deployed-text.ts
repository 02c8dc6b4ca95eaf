// What is deployed, as text that may be shown.
import type { Build } from '../model/build';
import { folderOf, isFileUri, nameOf, pathOf } from '../model/uris';
import { counted, listed } from '../model/wording';
import { kustomizationIn } from '../render/kustomize/kustomization';
import { extentOf } from '../predictions/api/extent';
import { addToList } from '../kubernetes/label-indexes';
import { splitDocuments } from '../syntax/split';
import { writtenIn } from './object-counts';
import { displayPath } from './results';
import { secretsOf } from './secrets';
import type { Workspace } from './workspace';

export interface DeployedText {
  /** A build's label, or the path of a file that is applied as it is written. */
  name: string;
  /** Each without its `---`, and with the values of Secrets hidden. */
  documents: string[];
}

export interface BuildFailure {
  name: string;
  reason: string;
}

const MARKER = /^(?:\uFEFF?---[ \t]*(?:\r?\n|$|(?<=[ \t]))|\uFEFF)/m;

const documentsIn = (text: string): string[] =>
  splitDocuments(text)
    .map((piece) => piece.text.replace(MARKER, '').replace(/^(?:[ \t]*\r?\n)+/, ''))
    .filter((document) => /^[ \t]*[^\s#]/m.test(document));

/** The output of these builds, and then the manifests among these files that no build passes on. */
export function deployedText(workspace: Workspace, uris: readonly string[], builds: readonly Build[]): DeployedText[] {
  const secrets = secretsOf(workspace);
  const outputs = builds.flatMap((build) => {
    const rendering = workspace.renders.latest(build.id)?.rendering;
    if (!rendering || !('text' in rendering)) return [];
    return { name: build.label, documents: documentsIn(secrets.redactOutput(rendering.text, [build])) };
  });
  // A resource of a build that was not rendered may not be deployed as it is written.
  const unrendered = builds.filter(({ id }) => !workspace.renders.latest(id)?.succeeded);
  const isPlain = (uri: string): boolean =>
    !unrendered.some(({ entry, sources }) => entry !== uri && sources.includes(uri));
  const pieces = new Map<string, string[]>();
  for (const object of writtenIn(workspace, uris.filter(isFileUri).filter(isPlain), builds))
    if (extentOf(object) === 'whole' && !pieces.get(object.origin.uri)?.includes(object.piece.text))
      addToList(pieces, object.origin.uri, object.piece.text);
  const plain = Array.from(pieces, ([uri, texts]) => ({
    name: displayPath(uri),
    documents: texts.flatMap((text) => documentsIn(secrets.redactOutput(text, workspace.builds.reading(uri)))),
  }));
  const byName = (a: DeployedText, b: DeployedText): number => a.name.localeCompare(b.name, 'en');
  return [...outputs.sort(byName), ...plain.sort(byName)];
}

/** The manifests beside a kustomization that no build reads, unless they are named. */
export function unlistedAmong({ view, builds, files }: Workspace, uris: readonly string[]): string[] {
  const snapshot = view.snapshot();
  return uris.filter(
    (uri) =>
      isFileUri(uri) &&
      !view.isOpenOrNamed(uri) &&
      files.get(uri)?.objects.some((object) => extentOf(object) === 'whole') &&
      builds.reading(uri).length === 0 &&
      !builds.isEntryName(nameOf(uri)) &&
      kustomizationIn(snapshot, pathOf(folderOf(uri))) !== undefined,
  );
}

export function unlistedSentences(uris: readonly string[]): string[] {
  if (uris.length === 0) return [];
  const names = listed(uris.map(displayPath).sort());
  return [
    `Left out ${counted(uris.length, 'file')} (${names}) that the kustomization in the same folder does not list. To print one, name it.`,
  ];
}

export function failuresOf(workspace: Workspace, builds: readonly Build[]): BuildFailure[] {
  return builds.flatMap((build) => {
    const rendering = workspace.renders.latest(build.id)?.rendering;
    if (!rendering || !('failure' in rendering)) return [];
    return { name: build.label, reason: secretsOf(workspace).redactReason(build, rendering.failure) };
  });
}
