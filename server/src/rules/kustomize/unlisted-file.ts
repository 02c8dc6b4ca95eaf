import { basename, dirname } from 'node:path';
import { at } from '../../data';
import type { FileObject } from '../../model/file-object';
import { defineMessages } from '../../model/message';
import { defineRule, reportAt } from '../../model/rule';
import { fileUri } from '../../model/uris';
import { listed } from '../../model/wording';
import { isOwnApi } from '../../predictions/api/own-apis';
import { itemsOf, setting, textOf } from '../../provenance/written';
import type { BuiltOverlay } from '../../render/kustomize/facts';
import type { Layer } from '../../render/kustomize/kustomization';
import { UnlistedFiles } from '../../render/kustomize/unlisted';
import { documentsOf } from '../../render/sources';
import { insert } from '../../syntax/edit';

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
  const isManifest = (file: string): boolean => documentsOf(files, fileUri(file)).some(isDeployable);
  const found = unnamed.filter(
    (file) => !words.has(basename(file)) && !isRead(file) && !files.git.isIgnored(file) && isManifest(file),
  );
  if (found.length === 0) return [];
  const unlisted = new UnlistedFiles(files, [layer]);
  return found.filter((file) => !unlisted.isPatch(fileUri(file)));
}

/** Other tools' configuration has a kind and a name too, but seldom a namespace. */
function isDeployable(object: FileObject): boolean {
  const metadata = { object, path: ['metadata'] };
  const apiVersion = textOf({ object, path: [] }, 'apiVersion');
  const isServed = isOwnApi(apiVersion) || (apiVersion.includes('/') && textOf(metadata, 'namespace') !== '');
  return isServed && textOf(metadata, 'name') !== '' && at(object.data, 'kind') !== undefined;
}
