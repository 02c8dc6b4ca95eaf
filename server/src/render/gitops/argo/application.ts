import { hasUnknown, isUnknown } from '../../../data';
import type { Fact } from '../../../model/build';
import { childOf, plain, type Traced } from '../../../provenance/traced';
import type { Declaration, Surroundings } from '../declaration';
import { soleNamespace, type DeclaredBuild, type Follower, type Part } from '../declared-build';
import { fileOf } from '../deployed';
import { itemsAt, textAt } from '../fields';
import { withoutUnapplied } from './hooks';
import { refusal } from './refusals';
import { sourcesOf, type Setting } from './source-setting';
import { sourcePart } from './sources';

const OWN_CLUSTER = /^(https:\/\/kubernetes\.default\.svc(:443)?\/?|in-cluster|)$/;

/** How an ApplicationSet has made an Application. */
interface Making {
  /** Nothing that is not followed changes it. */
  isSure: boolean;
  /** What to call its cluster, if the address is not known. */
  cluster?: string;
  /** Some of its template could not be worked out. */
  hasUntold?: boolean;
}

export const followApplication: Follower = (declaration, surroundings) =>
  declaredBuildOf(declaration.fields, declaration, surroundings);

/** @param application Its fields, which an ApplicationSet may have filled in. */
export function declaredBuildOf(
  application: Traced,
  declaration: Declaration,
  surroundings: Surroundings,
  making: Making = { isSure: true },
): DeclaredBuild[] {
  const spec = childOf(application, 'spec');
  const { sources, ...form } = sourcesOf(application);
  const [name, namespace] = [textAt(application, 'metadata', 'name'), textAt(spec, 'destination', 'namespace')];
  const address = textAt(spec, 'destination', 'server') || textAt(spec, 'destination', 'name');
  const server = (isUnknown(address) && making.cluster) || address;
  const options = itemsAt(spec, 'syncPolicy', 'syncOptions').map((option) => textAt(option));
  const [project, declaredIn] = [textAt(spec, 'project') || 'default', fileOf(declaration)];
  const setting: Setting = { ...surroundings, name, namespace, project, sources, ...form, declaredIn, gaps: [] };
  const parts = sources
    .filter((source) => textAt(source, 'path') || textAt(source, 'chart') || !textAt(source, 'ref'))
    .map((source) => withoutUnapplied(sourcePart(source, setting)));
  if (!spec || parts.length === 0) return [];
  if (making.hasUntold && hasUnknown([namespace, ...sources.map((source) => plain(source)!)]))
    setting.gaps.push(
      'its source or namespace uses a parameter that is not in these files, or a template function that Leadline does not run',
    );
  const isSure = !declaration.cluster.isDetached && making.isSure;
  return [
    {
      kind: 'Application',
      name,
      parts,
      facts: [
        ...sources.map((data): Fact => ({ name: 'argoSource', data })),
        ...(isSure ? refusalsOf(spec, parts, setting) : []),
      ],
      unfilled: setting.gaps[0],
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

/** Follows ValidatePermissions and GetRefSources of Argo CD's util/argo/argo.go. */
function* refusalsOf(spec: Traced, parts: readonly Part[], { sources, hasSources }: Setting): Generator<Fact> {
  const destination = childOf(spec, 'destination');
  const given = ['server', 'name'].map((key) => textAt(destination, key)).filter(Boolean);
  // A blank one is left for whoever installs it.
  const lacks = (node: Traced, ...keys: string[]): boolean => keys.every((key) => !childOf(node, key));
  if (destination && lacks(destination, 'server', 'name')) yield refusal('noCluster', destination);
  if (given.length === 2 && !given.some(isUnknown)) yield refusal('serverAndName', childOf(destination, 'name')!);
  // A source with no path is then the one that lacks its ref, which is reported already.
  const lacksRef = parts.some(({ facts }) =>
    facts?.some((fact) => fact.name === 'missingPath' && fact.data.cause === 'unknownRef'),
  );
  const refs = new Set<string>();
  for (const source of sources) {
    const [chart, ref] = [textAt(source, 'chart'), textAt(source, 'ref')];
    if (lacks(source, 'repoURL')) yield refusal('noRepository', source);
    else if (lacks(source, 'path', 'chart') && !(hasSources && ref) && !lacksRef) yield refusal('noPath', source);
    else if (chart && lacks(source, 'targetRevision')) yield refusal('noChartVersion', childOf(source, 'chart')!);
    if (!ref || sources.length < 2 || isUnknown(ref)) continue;
    if (!/^[\w-]+$/.test(ref)) yield refusal('badRef', childOf(source, 'ref')!);
    else if (refs.has(ref)) yield refusal('refTwice', childOf(source, 'ref')!);
    refs.add(ref);
  }
}
