import { isUnknown } from '../../../data';
import { childOf, type Traced } from '../../../provenance/traced';
import type { Declaration, Surroundings } from '../declaration';
import { soleNamespace, type DeclaredBuild, type Follower } from '../declared-build';
import { itemsAt, textAt } from '../fields';
import { sourcePart } from './sources';

const OWN_CLUSTER = /^(https:\/\/kubernetes\.default\.svc(:443)?\/?|in-cluster|)$/;

export const followApplication: Follower = (declaration, surroundings) =>
  declaredBuildOf(declaration.fields, declaration, surroundings);

/** @param application Its fields, which an ApplicationSet may have filled in. */
export function declaredBuildOf(
  application: Traced,
  declaration: Declaration,
  surroundings: Surroundings,
): DeclaredBuild[] {
  const spec = childOf(application, 'spec');
  const listed = itemsAt(spec, 'sources');
  const sources = listed.length > 0 ? listed : [childOf(spec, 'source') ?? []].flat();
  const [name, namespace] = [textAt(application, 'metadata', 'name'), textAt(spec, 'destination', 'namespace')];
  const server = textAt(spec, 'destination', 'server') || textAt(spec, 'destination', 'name');
  const options = itemsAt(spec, 'syncPolicy', 'syncOptions').map((option) => textAt(option));
  const declaredIn = declaration.written.object.origin.uri;
  const setting = { name, namespace, sources, hasSources: listed.length > 0, declaredIn, ...surroundings };
  const parts = sources
    .filter((source) => textAt(source, 'path') || textAt(source, 'chart') || !textAt(source, 'ref'))
    .map((source) => sourcePart(source, setting));
  if (!spec || parts.length === 0) return [];
  const isSure = !declaration.cluster.isDetached && childOf(declaration.fields, 'spec', 'templatePatch') === undefined;
  return [
    {
      kind: 'Application',
      name,
      parts,
      facts: sources.map((data) => ({ name: 'argoSource', data })),
      destination: declaration.cluster.reaching(OWN_CLUSTER.test(server) ? '' : server),
      delivery: {
        by: 'Argo CD',
        namespace: namespace && !isUnknown(namespace) ? namespace : undefined,
        createsNamespace: options.includes('CreateNamespace=true'),
        recreates: options.includes('Replace=true') && options.includes('Force=true'),
        needsNamespace: !namespace && isSure,
        likelyNamespace: namespace ? undefined : soleNamespace(parts),
      },
      application: isSure ? application : undefined,
    },
  ];
}
