// A CRD in the files may be an old copy that was made for another cluster.
import type { Path } from '../../../data';
import { defineMessages } from '../../../model/message';
import type { KubeObject } from '../../../model/object';
import type { DefinitionContext, Report } from '../../../model/rule';
import { quote } from '../../../model/wording';
import { typeOf } from '../../../predictions/api/type-of';
import { schemaAt } from './stray-keys';

const say = defineMessages({
  ofOtherRelease:
    'The CRD of {kind} in these files has no field {key} here, but the definition {source} does. If your cluster has that CRD, list it under "crds" in .leadline.yaml.',
});

/** For a field that another release has, where nothing ties the CRD that lacks it to the object's cluster. */
export function fieldOfOtherRelease(object: KubeObject, path: Path, { scope }: DefinitionContext): Report | undefined {
  const [apiVersion, kind] = typeOf(object);
  const { own, others, isConfirmed } = scope.definitions(`${apiVersion} ${kind}`);
  if (isConfirmed || own.length + others.length === 0 || !isDistant(object, own, others)) return undefined;
  const key = String(path.at(-1));
  const known = scope
    .published()
    .definitions({ apiVersion, kind })
    .find(({ schema }) => schemaAt(schema, path.slice(0, -1))?.properties?.[key]);
  if (!known) return undefined;
  return { path, key: true, severity: 'info', ...say.ofOtherRelease({ kind, key: quote(key), source: known.source }) };
}

/** Flux or Argo CD deploys the object and not the CRD, or several folders have a copy and the object's has none. */
function isDistant({ origin }: KubeObject, own: readonly KubeObject[], others: readonly KubeObject[]): boolean {
  if (origin.type === 'render') return origin.delivery?.by !== undefined && own.length === 0;
  const folders = new Set([...own, ...others].map((crd) => crd.origin.folder));
  return folders.size > 1 && !folders.has(origin.folder);
}
