import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { at, isUnknown, stringAt } from '../../data';
import { secretMakers, secretNameOf } from '../../graph/names/makers';
import { addToList } from '../../kubernetes/label-indexes';
import { perObject } from '../../model/caching';
import { defineMessages } from '../../model/message';
import { defineRule, reportAt, type BuildReport } from '../../model/rule';
import { pathOf } from '../../model/uris';
import { quote } from '../../model/wording';
import { childOf, plain, type Traced } from '../../provenance/traced';
import type { Written } from '../../provenance/written';
import { FLUX_KUSTOMIZATION } from '../../render/gitops/declaration';
import type { DeclaredBuild, Followed } from '../../render/gitops/declared-build';
import { fileOf, kindOf } from '../../render/gitops/deployed';
import { textAt, writtenAt } from '../../render/gitops/fields';
import { relatedTo } from './shared/related';

const NAME = ['metadata', 'name'];
/** With these, an object is only a part of what the cluster has, or is there for a while. */
const SHARING = [
  'kustomize.toolkit.fluxcd.io/ssa',
  'kustomize.toolkit.fluxcd.io/reconcile',
  'argocd.argoproj.io/hook',
  'helm.sh/hook',
];

const say = defineMessages({
  twoBuilds:
    '{owner} also deploys the {kind} {name} to the namespace {namespace}, with other contents. Each overwrites the other, so rename one.',
  twoMakers:
    'Another {kind} also makes the Secret {name} in the namespace {namespace}, and only one can own it. Rename one of the Secrets.',
  ownFolder:
    'This is the folder of the Kustomization itself, which {owner} already deploys. Each then takes it from the other. Name the folder of the manifests.',
});

export default defineRule({
  id: 'gitops/two-owners',
  severity: 'warning',
  summary: 'Flux or Argo CD deploys two different objects under one name.',
  explanation: `
A cluster holds one object of each kind, namespace and name. If a file was copied and its name was not changed, the two builds overwrite
each other at every sync. The rule compares what one root deploys, and the Applications of its ApplicationSets. It also reports two
ExternalSecrets, SealedSecrets or Certificates for one Secret, and a Flux Kustomization whose \`path\` is its own folder.

Copies with the same contents are not reported. Nor is an object that asks to be merged, with \`kustomize.toolkit.fluxcd.io/ssa\` or
\`ServerSideApply=true\`.`,
  kinds: [],
  reads: 'build',
  checkBuild: { declaration: ({ declaredBuild, all }) => reportsOf(all).get(declaredBuild) ?? [] },
});

interface Claim {
  by: Followed;
  kind: string;
  name: string;
  namespace: string;
  written: Written;
  fields(): Traced;
  /** It asks for a Secret of this name. */
  isMaker?: boolean;
}

function* claimsOf(by: Followed): Generator<[key: string, claim: Claim]> {
  const { declaration, declaredBuild } = by;
  const { application, destination, delivery, parts } = declaredBuild;
  const keyOf = (...steps: string[]): string => [by.start, ...steps].join(' ');
  if (application && declaration.identity.kind === 'ApplicationSet') {
    const [name, { namespace = '' }] = [textAt(application, ...NAME), declaration.identity];
    const claim = { by, kind: 'Application', name, namespace, written: declaration.written, fields: () => application };
    yield [keyOf(declaration.cluster.key, 'Application.argoproj.io', namespace, name), claim];
  }
  for (const object of parts.flatMap(({ deployed = [] }) => deployed)) {
    const { kind, name, namespace = delivery.namespace } = object.identity;
    // Kustomize gives a namespace to cluster-wide kinds too.
    if (!namespace || /^(Namespace|CustomResourceDefinition)$/.test(kind)) continue;
    const claim = { by, kind, name, namespace, written: object.written, fields: () => object.fields() };
    yield [keyOf(destination.key, kindOf(object), namespace, name), claim];
    if (!secretMakers.kinds.includes(kindOf(object))) continue;
    const data = plain(object.fields());
    const secret = secretNameOf(data);
    if ((at(data, 'spec', 'target', 'creationPolicy') ?? 'Owner') === 'Owner')
      yield [keyOf(destination.key, 'made by', kind, namespace, secret), { ...claim, name: secret, isMaker: true }];
  }
}

function isShared({ fields }: Claim): boolean {
  const annotations = plain(childOf(fields(), 'metadata', 'annotations'));
  const options = stringAt(annotations, 'argocd.argoproj.io/sync-options') ?? '';
  return SHARING.some((key) => at(annotations, key) !== undefined) || options.includes('ServerSideApply=true');
}

const contentsOf = ({ fields }: Claim): unknown => ({
  ...(plain(fields()) as object),
  metadata: null,
  apiVersion: null,
});

function clashes(one: Claim, other: Claim): boolean {
  if (one.written.object === other.written.object || isShared(one) || isShared(other)) return false;
  if (one.isMaker) return textAt(one.fields(), ...NAME) !== textAt(other.fields(), ...NAME);
  return one.by.declaration !== other.by.declaration && !isDeepStrictEqual(contentsOf(one), contentsOf(other));
}

const titleOf = ({ declaration: { identity } }: Followed): string => `${identity.kind} ${identity.name}`;

function nameAt({ fields, isMaker }: Claim): Written {
  const own = isMaker
    ? (childOf(fields(), 'spec', 'target', 'name') ?? childOf(fields(), 'spec', 'secretName'))
    : undefined;
  return own?.from ?? writtenAt(fields(), NAME);
}

function clashReport(claim: Claim, rivals: readonly Claim[]): BuildReport | undefined {
  const rival = rivals.find((other) => clashes(claim, other));
  if (!rival) return undefined;
  const args = { kind: claim.kind, name: quote(claim.name), namespace: quote(claim.namespace) };
  return reportAt(nameAt(claim), {
    ...(claim.isMaker ? say.twoMakers(args) : say.twoBuilds({ ...args, owner: titleOf(rival.by) })),
    related: [relatedTo(nameAt(rival), 'The other one')],
  });
}

function ownFolderReport({ by, written }: Claim, rivals: readonly Claim[]): BuildReport | undefined {
  const { declaration, surroundings } = by;
  if (kindOf(declaration) !== FLUX_KUSTOMIZATION || written.object !== declaration.written.object) return undefined;
  const [path, uri] = [childOf(declaration.fields, 'spec', 'path'), fileOf(declaration)];
  const parent = rivals.find((other) => other.by.declaration !== declaration);
  const top = surroundings.repositories.rootOf(textAt(path), uri);
  const isOwn = top !== undefined && join(top, textAt(path), 'file') === join(dirname(pathOf(uri)), 'file');
  return path && parent && declaration.hasParent && isOwn
    ? reportAt(path.from, say.ownFolder({ owner: titleOf(parent.by) }))
    : undefined;
}

const reportsOf = perObject((all: readonly Followed[]) => {
  const claims = new Map<string, Claim[]>();
  for (const followed of all.filter(
    ({ declaration }) => childOf(declaration.fields, 'spec', 'suspend')?.content !== true,
  ))
    for (const [key, claim] of claimsOf(followed))
      if (claim.name && !isUnknown(claim.name) && !isUnknown(claim.namespace)) addToList(claims, key, claim);
  const reports = new Map<DeclaredBuild, BuildReport[]>();
  for (const rivals of claims.values())
    for (const claim of rivals.length > 1 ? rivals : []) {
      const report = ownFolderReport(claim, rivals) ?? clashReport(claim, rivals);
      if (report) addToList(reports, claim.by.declaredBuild, report);
    }
  return reports;
});
