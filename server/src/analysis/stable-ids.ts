// A name for each build that is the same in every revision and on every machine.
import { dirname, relative, resolve, sep } from 'node:path';
import { projectOf } from '../files/boundary';
import { commonFolder } from '../files/common-folder';
import type { FileView } from '../files/file-view';
import type { Build } from '../model/build';
import { isFileUri, pathOf } from '../model/uris';

type Identified = Pick<Build, 'entry' | 'ownValues' | 'address' | 'title'>;

/** Each finding asks for those of its builds, and finding the top of the project reads the disk. */
const known = new WeakMap<Identified, string>();

/** So that two different builds cannot spell one id. */
const escaped = (text: string, signs: RegExp): string => text.replace(signs, encodeURIComponent);

/** Gives paths from the top of the project, whichever part of it is checked. */
function pathsIn({ roots, disk }: FileView, entry: string): (uri: string) => string {
  const folders = roots.filter(isFileUri).map(pathOf);
  const root = folders.length > 0 ? folders.reduce(commonFolder) : dirname(pathOf(entry));
  const [{ top }, realRoot] = [projectOf(disk, root), disk.realPath(root)];
  return (uri) => {
    const path = relative(top, resolve(realRoot, relative(root, pathOf(uri))));
    // macOS may spell an accent as two characters.
    return escaped(path.replaceAll(sep, '/').normalize(), /[%?#,]/g) || '.';
  };
}

/**
 * Such as `apps/prod/kustomization.yaml`, `web/Chart.yaml?values=web/prod.yaml` or
 * `clusters/prod#HelmRelease/shop/web`.
 */
export function stableIdOf(view: FileView, build: Identified): string {
  if (!known.has(build)) known.set(build, spell(view, build));
  return known.get(build)!;
}

function spell(view: FileView, { entry, ownValues = [], address, title }: Identified): string {
  const nameOf = pathsIn(view, entry);
  if (address) {
    const steps = address.steps.map((names) => names.map((name) => escaped(name, /[%/#]/g)).join('/'));
    return [nameOf(address.root), ...steps].join('#');
  }
  const values = ownValues.length > 0 ? `?values=${ownValues.map(nameOf).join(',')}` : '';
  return nameOf(entry) + values + (title ? `#${escaped(title, /[%#]/g)}` : '');
}
