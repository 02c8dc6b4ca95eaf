// The kustomization that Flux writes for a folder that has none.
import { join, relative, sep } from 'node:path';
import ignore from 'ignore';
import { isMap } from '../../../data';
import type { Files } from '../../../model/files';
import { fileUri, isWithin } from '../../../model/uris';
import { kustomizationIn } from '../../kustomize/kustomization';
import { documentsOf } from '../../sources';

/** What the source controller leaves out of an artifact, unless the source has patterns of its own. */
const LEFT_OUT = `.github/ .circleci/ .travis.yml .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml
  codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml`.split(/\s+/);

/** Paths. `strays` are YAML files that are no manifests, at which Flux stops. `skipped` are files of other endings. */
export function generatedResources(
  files: Files,
  folder: string,
  root: string,
  patterns: string,
): { resources: string[]; strays: string[]; skipped: string[] } {
  const above = files.git.foldersUpFrom(folder).filter((each) => isWithin(each, root));
  const filters = new Map([[root, ignore().add(patterns || LEFT_OUT)]]);
  const read = (each: string): void => {
    const text = files.text(fileUri(join(each, '.sourceignore')));
    if (text) filters.set(each, (filters.get(each) ?? ignore()).add(text));
  };
  above.forEach(read);
  const isLeftOut = (path: string): boolean =>
    [...filters].some(
      ([base, filter]) => isWithin(path, base) && filter.ignores(relative(base, path).replaceAll(sep, '/')),
    );

  const [resources, strays, skipped]: [string[], string[], string[]] = [[], [], []];
  for (const { path, isFolder } of files.git.listing(folder, (each) => kustomizationIn(files, each) === undefined)) {
    const own = isFolder ? kustomizationIn(files, path) : undefined;
    if (isFolder && own === undefined) read(path);
    else if (isFolder ? !isLeftOut(own!) : /\.ya?ml$/.test(path) && !isLeftOut(path))
      (isFolder || holdsManifests(files, path) ? resources : strays).push(path);
    else if (!isFolder && !isLeftOut(path)) skipped.push(path);
  }
  return { resources, strays, skipped };
}

function holdsManifests(files: Files, path: string): boolean {
  return documentsOf(files, fileUri(path)).every((object) => {
    // A slip is left for kustomize to stop at.
    if (/^["']?kind\b/m.test(object.piece.text) && !object.piece.text.includes('{{')) return true;
    return !object.document!.isTemplate && (object.data === null || (isMap(object.data) && 'kind' in object.data));
  });
}
