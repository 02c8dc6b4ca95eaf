import { fileUri } from '../../model/uris';
import { inCommentedFolders } from '../kustomize/commented-out';
import { KUSTOMIZATION_FILES, type Layer } from '../kustomize/kustomization';
import { findOverlays, reachedFrom, readLayers } from '../kustomize/overlays';
import { UnlistedFiles } from '../kustomize/unlisted';
import { defineRenderer } from '../renderer';

export default defineRenderer({
  entryNames: KUSTOMIZATION_FILES,
  survey(input) {
    const layers = readLayers(input.files, input.entries);
    const all = [...layers.values()];
    const modified = all
      .map(({ path }) => reachedFrom(path, layers))
      .filter((used) => used.some(({ modifies, isComponent }) => modifies || isComponent));
    const urisOf = (some: Layer[], role: 'resources' | 'patches' | 'files'): string[] =>
      [...new Set(some)].flatMap((layer) => layer[role].map(fileUri));
    const listed = new Set(urisOf(all, 'files'));
    const partial = new Set([...urisOf(all, 'patches'), ...urisOf(modified.flat(), 'resources')]);
    const unlisted = new UnlistedFiles(input.files, all);
    const isInCommentedFolder = inCommentedFolders(input.files, layers, input.openOrNamed);
    const included = new Set(all.flatMap(({ bases }) => bases));
    return {
      components: all
        .filter(({ isComponent }) => isComponent)
        .map(({ path }) => ({ uri: fileUri(path), isListed: included.has(path) })),
      builds: findOverlays(input, layers),
      isPartial: (uri) => partial.has(uri) || (!listed.has(uri) && unlisted.isPatch(uri)),
      isCommentedOut: (uri) => isInCommentedFolder(uri) || (!listed.has(uri) && unlisted.isCommentedOut(uri)),
    };
  },
});
