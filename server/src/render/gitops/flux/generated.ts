// The kustomization that Flux writes for a folder that has none.
import { isMap } from '../../../data';
import type { Files } from '../../../model/files';
import { fileUri } from '../../../model/uris';
import { kustomizationIn } from '../../kustomize/kustomization';
import { documentsOf } from '../../sources';
import type { Artifact } from './artifact';

/** The path of a folder's kustomization, if Flux gets to see it. */
export function kustomizationSeen(files: Files, folder: string, artifact: Artifact): string | undefined {
  const own = kustomizationIn(files, folder);
  return own === undefined || artifact.exclusionOf(own) ? undefined : own;
}

/** All are paths. */
export interface Generated {
  resources: string[];
  /** YAML files that are no manifests, at which Flux stops. */
  strays: string[];
  /** Files of other endings. */
  skipped: string[];
  /** Files that the artifact lacks. */
  excluded: string[];
}

export function generatedResources(files: Files, folder: string, artifact: Artifact): Generated {
  const generated: Generated = { resources: [], strays: [], skipped: [], excluded: [] };
  const isPlain = (path: string): boolean => kustomizationSeen(files, path, artifact) === undefined;
  const roleOf = (path: string): keyof Generated => {
    if (artifact.exclusionOf(path)) return 'excluded';
    return /\.ya?ml$/.test(path) ? (holdsManifests(files, path) ? 'resources' : 'strays') : 'skipped';
  };
  for (const { path, isFolder } of files.git.listing(folder, isPlain))
    if (!isFolder || !isPlain(path)) generated[isFolder ? 'resources' : roleOf(path)].push(path);
  return generated;
}

function holdsManifests(files: Files, path: string): boolean {
  return documentsOf(files, fileUri(path)).every((object) => {
    // A slip is left for kustomize to stop at.
    if (/^["']?kind\b/m.test(object.piece.text) && !object.piece.text.includes('{{')) return true;
    return !object.document!.isTemplate && (object.data === null || (isMap(object.data) && 'kind' in object.data));
  });
}
