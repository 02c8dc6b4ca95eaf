import { fileUri } from '../../model/uris';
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
    return {
      builds: findOverlays(input, layers),
      isPartial: (uri) => partial.has(uri) || (!listed.has(uri) && unlisted.isPatch(uri)),
      isCommentedOut: (uri) => !listed.has(uri) && unlisted.isCommentedOut(uri),
    };
  },
});
