// A ConfigMap or Secret that the other environments of an object make for it.
import { isDeepStrictEqual } from 'node:util';
import { at } from '../../data';
import { GENERATED_SUFFIX } from '../../kubernetes/generated-names';
import type { Reference } from '../../kubernetes/references';
import type { KubeObject } from '../../model/object';
import type { Index, Scope } from '../../model/scope';
import { folderOf } from '../../model/uris';
import { beside, holdsWords, isBeside, isComplete, wordRuns } from '../deployed';

const bareName = ({ name = '' }: KubeObject): string => name.replace(GENERATED_SUFFIX, '');
const isOfOverlay = (object: KubeObject): boolean => isComplete(object) && !object.origin.delivery?.release;

/** An overlay may add a prefix, a suffix and a hash to a name. */
const byPartOfName: Index = {
  kinds: ['ConfigMap', 'Secret'],
  keys: (object) => (isOfOverlay(object) ? wordRuns(bareName(object)).map((run) => `${object.kind} ${run}`) : []),
};

/** A file's, or that of the entry for which an output is named. */
const homeOf = ({ origin }: KubeObject): string => folderOf(origin.uri).replace(/^[\w-]+:\/*/, '');

/** Whether a whole file is what one of those overlays deploys, and no copy that lies in the asker's own. */
export function isSourceOf(made: readonly KubeObject[], file: KubeObject, asker: KubeObject): boolean {
  if (file.origin.type !== 'file' || homeOf(file) === homeOf(asker)) return false;
  const contentOf = ({ data }: KubeObject): unknown[] => [data.data, data.stringData, data.binaryData];
  return made.some((each) => isDeepStrictEqual(contentOf(each), contentOf(file)));
}

/** What the same field of the same object finds in the other overlays. */
export function madeBySiblings(object: KubeObject, { kind, name, path }: Reference, scope: Scope): KubeObject[] {
  if (!isOfOverlay(object)) return [];
  const { cluster } = object.origin.delivery!;
  return scope.inWorkspace(byPartOfName, `${kind} ${name}`).filter((made) => {
    if (
      isBeside(made, object) ||
      (cluster && made.origin.delivery!.cluster === cluster && made.namespace === object.namespace)
    )
      return false;
    const [prefix = '', suffix = ''] = bareName(made).split(name);
    return beside(made, object.kind, scope).some(({ data, name: own = '' }) => {
      const stem = own.slice(prefix.length, own.length - suffix.length);
      const isTwin = prefix || suffix ? holdsWords(object.name ?? '', stem) : holdsWords(object.name ?? '', own);
      return isTwin && at(data, ...path) === made.name;
    });
  });
}
