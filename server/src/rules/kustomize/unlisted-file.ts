import { basename, dirname, posix } from 'node:path';
import { at, select, stringAt } from '../../data';
import { qualifiedKind } from '../../kubernetes/kinds';
import type { FileObject } from '../../model/file-object';
import { defineMessages } from '../../model/message';
import { defineRule, reportAt } from '../../model/rule';
import { fileUri } from '../../model/uris';
import { listed } from '../../model/wording';
import { isOwnApi, mayBeCustom } from '../../predictions/api/own-apis';
import { itemsOf, setting, textOf } from '../../provenance/written';
import { FLUX_KUSTOMIZATION } from '../../render/gitops/declaration';
import type { BuiltOverlay } from '../../render/kustomize/facts';
import { kustomizationIn, readLayer, type Layer } from '../../render/kustomize/kustomization';
import { UnlistedFiles } from '../../render/kustomize/unlisted';
import { documentsOf } from '../../render/sources';
import { insert } from '../../syntax/edit';
import { otherReaderOf } from '../../predictions/api/extent';

const say = defineMessages({
  unlisted:
    'This list leaves out {files}, so the build does not deploy {them}. Add {them}, or name {them} in a comment.',
});

export default defineRule({
  id: 'kustomize/unlisted-file',
  severity: 'info',
  summary: "A manifest in a kustomization's folder is not among its `resources`.",
  explanation: `
Kustomize builds only the files that are listed, so a new manifest does nothing until it is added to \`resources\`. This is an
info, because the file may be applied in another way.

A file is not reported if the kustomization names it anywhere, even in a comment, if git ignores it, or if it looks like a patch.
Nor is a Flux or Argo CD object that deploys this folder or the whole repository, or a file that a kustomization above lists.
Nor is any file beside a kustomization that lists none of its own folder.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *overlay(overlay) {
      if (!overlay.output) return;
      for (const layer of overlay.layers) {
        const names = leftOut(layer, overlay).map((path) => basename(path));
        if (names.length === 0) continue;
        const list = setting(layer.written!, 'resources');
        const end = [...list.path, itemsOf(list).length];
        yield reportAt(list, {
          key: true,
          ...say.unlisted({ files: listed(names), them: names.length > 1 ? 'them' : 'it' }),
          fixes: names.map((name) => ({ id: `add:${name}`, title: `Add ${name}`, edits: [insert(end, name)] })),
        });
      }
    },
  },
});

function leftOut(layer: Layer, { asWritten: files, layers }: BuiltOverlay): string[] {
  const { path, written, unnamed, resources } = layer;
  const text = files.text(fileUri(path));
  if (!text || !written || unnamed.length === 0 || itemsOf(written, 'resources').length === 0) return [];
  if (!resources.some((file) => dirname(file) === dirname(path))) return [];
  const words = new Set(text.match(/[\w.+@-]*\w/g));
  const isRead = (file: string): boolean => layers.some((other) => other.files.includes(file));
  const isManifest = (file: string): boolean => {
    const objects = documentsOf(files, fileUri(file));
    return objects.some(isDeployable) && !objects.some((object) => deploysFolder(object, dirname(path)));
  };
  const isListedAbove = (file: string): boolean =>
    files.git.foldersUpFrom(dirname(path)).some((folder) => {
      const other = kustomizationIn(files, folder);
      return other !== undefined && readLayer(files, other).files.includes(file);
    });
  const found = unnamed.filter(
    (file) => !words.has(basename(file)) && !isRead(file) && !files.git.isIgnored(file) && isManifest(file),
  );
  if (found.length === 0) return [];
  const unlisted = new UnlistedFiles(files, [layer]);
  return found.filter((file) => !unlisted.isPatch(fileUri(file)) && !isListedAbove(file));
}

/** A Flux or Argo CD object is often kept in the folder that it deploys, and is applied from elsewhere. */
function deploysFolder({ data }: FileObject, folder: string): boolean {
  const kind = qualifiedKind(stringAt(data, 'apiVersion') ?? '', stringAt(data, 'kind') ?? '');
  // With no path, Flux takes all of the repository. More often than that, such an object is a patch.
  if (kind === FLUX_KUSTOMIZATION && posix.join('/', stringAt(data, 'spec', 'path') ?? '', '.') === '/') return true;
  return ['spec.path', 'spec.source.path', 'spec.sources.*.path']
    .flatMap((pattern) => select(data, pattern))
    .some(({ value }) => fileUri(folder).endsWith(posix.join('/', String(value), '.')));
}

/** Other tools' configuration has a kind and a name too. */
function isDeployable(object: FileObject): boolean {
  const metadata = { object, path: ['metadata'] };
  const apiVersion = textOf({ object, path: [] }, 'apiVersion');
  const isCustom = mayBeCustom(apiVersion) && [undefined, 'encrypted'].includes(otherReaderOf(object));
  const isServed = isOwnApi(apiVersion) || isCustom;
  return isServed && textOf(metadata, 'name') !== '' && at(object.data, 'kind') !== undefined;
}
