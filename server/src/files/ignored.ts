import { fileUri, isFileUri, pathOf } from '../model/uris';
import type { Boundary } from './boundary';
import { walk } from './disk';
import { FileView } from './file-view';

/** It takes in no .leadline.yaml, so a walk with it enters every folder. */
class UnconfiguredView extends FileView {
  constructor(override readonly boundary: Boundary) {
    super(boundary.disk);
  }

  override setDisk(): void {}
}

/** The URIs of the files that would be checked but for the `ignore` setting. */
export function ignoredFiles(view: FileView): string[] {
  const onDisk = view.roots
    .filter(isFileUri)
    .flatMap((root) => [...walk(new UnconfiguredView(view.boundary), pathOf(root))]);
  return [...new Set([...view.uris, ...onDisk.map(fileUri)])].filter(
    (uri) => isFileUri(uri) && view.settings.isIgnored(uri),
  );
}
