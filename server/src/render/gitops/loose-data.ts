import type { Files } from '../../model/files';
import { fileUri } from '../../model/uris';
import { resourcesIn } from '../kustomize/simulated-build';
import { kustomizationIn } from '../kustomize/kustomization';
import { asDeployed, type Deployed } from './deployed';

/** The ConfigMaps and Secrets in a folder. Where there is a kustomization, that says what is applied. */
export function looseData(files: Files, folder: string, withSubfolders: boolean): Deployed[] {
  const isPlain = (path: string): boolean => !kustomizationIn(files, path);
  if (!isPlain(folder)) return [];
  return [...files.git.listing(folder, (path) => withSubfolders && isPlain(path))]
    .filter(({ path, isFolder }) => !isFolder && /\.ya?ml$/.test(path))
    .map(({ path }) => fileUri(path))
    .filter((uri) => /ConfigMap|Secret/.test(files.text(uri) ?? ''))
    .flatMap((uri) => resourcesIn(files, uri).map(asDeployed))
    .filter(({ identity }) => identity.kind === 'ConfigMap' || identity.kind === 'Secret');
}
