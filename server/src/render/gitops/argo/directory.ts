// A source whose files Argo CD applies as they are written.
import { relative, sep } from 'node:path';
import { at, isMap } from '../../../data';
import { globs } from '../../../libraries';
import type { Files } from '../../../model/files';
import { fileUri, nameOf } from '../../../model/uris';
import type { Traced } from '../../../provenance/traced';
import { placeOf } from '../../../provenance/written';
import { documentsOf } from '../../sources';
import type { Part } from '../declared-build';
import { isSet, textAt } from '../fields';
import { directoryPart } from '../parts/directory';
import { refusal } from './refusals';
import type { Setting } from './source-setting';

const TAKEN = /\.(ya?ml|json|jsonnet)$/;

export function filesPart(folder: string, options: Traced | undefined, path: Traced, { files }: Setting): Part {
  // Here a `*` also stands for slashes.
  const matcher = (key: string): ((name: string) => boolean) | undefined =>
    textAt(options, key) ? globs()(textAt(options, key), { bash: true, dot: true }) : undefined;
  const [includes, excludes] = [matcher('include'), matcher('exclude')];
  const paths = [...files.git.listing(folder, () => isSet(options, 'recurse'))].flatMap((entry) => {
    const name = relative(folder, entry.path).replaceAll(sep, '/');
    return !entry.isFolder && (includes?.(name) ?? true) && !excludes?.(name) ? entry.path : [];
  });
  const taken = paths
    .filter((each) => TAKEN.test(each))
    .map(fileUri)
    .filter((uri) => !files.text(uri)?.includes('+argocd:skip-file-rendering'));
  const skipped = paths.filter((each) => !TAKEN.test(each));
  const manifests = taken.filter((uri) => !uri.endsWith('.jsonnet'));
  const omission = { skipped: 'Leadline does not run Jsonnet', place: placeOf(path.from), cause: 'elsewhere' } as const;
  const part = directoryPart(files, manifests, manifests.length < taken.length ? omission : undefined);
  return {
    ...part,
    named: taken.map((uri) => ({ from: path.from, uri })),
    facts: [
      { name: 'deployedFolder', data: { by: 'Argo CD', folder, field: path.from, strays: [], skipped, files } },
      ...manifests.filter((uri) => stopsArgoCd(files, uri)).map((uri) => refusal('noKind', path, nameOf(uri))),
    ],
  };
}

/** It passes over YAML that is no manifest, unless the file has these three words, but over no JSON. Other rules tell of a slip in a manifest. */
function stopsArgoCd(files: Files, uri: string): boolean {
  const text = files.text(uri) ?? '';
  if (!uri.endsWith('.json') && !['apiVersion:', 'kind:', 'metadata:'].every((word) => text.includes(word)))
    return false;
  return documentsOf(files, uri)
    .filter(({ piece }) => !/^kind:/m.test(piece.text))
    .some(({ data, document }) => {
      const isSound = document?.problems.length === 0 && !document.isTemplate;
      return isSound && isMap(data) && !at(data, 'kind') && !at(data, 'apiVersion');
    });
}
