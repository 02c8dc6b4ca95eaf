// Files that an overlay names and the disk lacks: by mistake, or on purpose.
import { join } from 'node:path';
import { isUnknown } from '../../data';
import type { Rendering } from '../../model/build';
import type { Files } from '../../model/files';
import { fileUri } from '../../model/uris';
import { quote } from '../../model/wording';
import { isRemote, KUSTOMIZATION_FILES, kustomizationIn, perLayer, type Layer, type Mention } from './kustomization';
import { placeOf } from '../../provenance/written';

const OTHER_CASE = 'in upper and lower case, which count on Linux, where Flux and Argo CD build';

const lacksOf = perLayer(({ mentions }, files) =>
  mentions.flatMap((mention) => {
    const lack = isRemote(files, mention) ? undefined : lackOf(files, mention);
    return lack === undefined ? [] : { mention, lack };
  }),
);

/** Undefined if everything is there. */
export function absence(files: Files, layers: readonly Layer[]): Rendering | undefined {
  let skipped: string | undefined;
  for (const layer of layers) {
    // A slip can make any text look like the name of a file.
    if (layer.written?.object.document?.problems.length) continue;
    for (const { mention, lack } of lacksOf(layer, files)) {
      const excuse = excuseFor(files, mention, layer);
      if (!excuse) return { failure: `${quote(mention.name)} ${lack}`, place: placeOf(mention.entry) };
      skipped ??= `${quote(mention.name)} ${excuse}`;
    }
  }
  return skipped === undefined ? undefined : { skipped };
}

/** A disk that ignores case has paths that `files` lacks, and kustomize would build from them here. */
function lackOf(files: Files, { path }: Mention): string | undefined {
  if (!files.exists(fileUri(path)))
    return files.disk.answersTo(path) ? `differs from the name on disk ${OTHER_CASE}` : 'does not exist';
  const isMisspelt =
    KUSTOMIZATION_FILES.some((name) => files.disk.answersTo(join(path, name))) && !kustomizationIn(files, path);
  return isMisspelt ? `has a file whose name differs from kustomization.yaml ${OTHER_CASE}` : undefined;
}

function excuseFor({ git }: Files, { name, path }: Mention, layer: Layer): string | undefined {
  if (isUnknown(name) || layer.written?.object.document?.isTemplate) return 'is filled in by another tool';
  if (git.isInAbsentSubmodule(path)) return IN_SUBMODULE;
  return git.isIgnored(path) ? 'is ignored by git and is not here' : undefined;
}

export const IN_SUBMODULE = 'is in a git submodule that is not checked out. Run "git submodule update --init"';
