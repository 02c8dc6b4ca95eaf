import { isUnknown, mapAt } from '../../data';
import { facts } from '../../ecosystem/all';
import { inDomains } from '../../ecosystem/patterns';
import { SCHEMA_VERSIONS } from '../../kubernetes/api/built-in';
import { decode } from '../../kubernetes/api/decode';
import { apiOf, APIS, bestApi } from '../../kubernetes/api/served';
import { UNTYPED_MANIFEST, type KubeObject } from '../../model/object';
import { defineRule, type DefinitionContext, type Fix, type Report } from '../../model/rule';
import { renameKey, set } from '../../syntax/edit';
import { isNearMiss } from '../../near-miss';
import { listed, quote } from '../../model/wording';
import { customKinds, customKindsBeside, customRefusals } from '../../predictions/api/custom';
import { definitionFor } from '../../predictions/api/definitions';
import { typeOf } from '../../predictions/api/type-of';
import { extentOf, hasBranches } from '../../predictions/api/extent';
import { groupOf, isMistypedGroup, isOwnApi, mayBeCustom } from '../../predictions/api/own-apis';
import { spellings } from './shared/spelling';
import { defineMessages, joined } from '../../model/message';
import { shippedKindsBeside } from '../../predictions/api/published';
import { validating } from '../../predictions/api/validation';

/** Kinds of Kubernetes' own groups that are sent or printed, and never stored. */
const UNSTORED = /(List|Options)$|^(Status|Scale|Eviction|TokenRequest|ConversionReview|APIGroup|APIVersions)$/;
const LEGACY_CORE_KINDS = facts((product) => product.legacyCoreKinds);
const HAS_BUILT_IN_COPIES = inDomains(facts((product) => product.builtInCopyDomains));
const HAS_BUILT_IN_NAMES = inDomains(facts((product) => product.builtInNameDomains));

const say = defineMessages({
  noMatch: 'kubectl cannot apply it: no matches for kind {quotedKind} in version {apiVersion}.',
  misspelt: 'There is no kind {kind}. Did you mean {meant}?',
  otherGroup: '{kind} is in {homes}, not in {apiVersion}.',
  notInGroup: '{apiVersion} has no kind {kind}.',
  otherKind: '{apiVersion} has no kind {kind}. These are the fields of {meant}.',
  notServed: 'The CustomResourceDefinition of {kind} serves only {served}.',
  untyped: 'This manifest does not give its {missing}. kubectl refuses it: {missing} not set.',
});

export default defineRule({
  id: 'api/unknown-kind',
  severity: 'error',
  summary: '`kind` or `apiVersion` is missing, or names nothing that the cluster has.',
  explanation: `
kubectl looks up the pair of \`apiVersion\` and \`kind\`, with their case, and stops if the cluster does not serve it. This
rule knows the groups of Kubernetes itself, and the CustomResourceDefinitions that Leadline can see. A near miss of a kind whose
definition comes with Leadline is a warning, and so is a built-in kind under the \`apiVersion\` of such an add-on.
Any other kind is not checked, and \`leadline check\` counts it as skipped.`,
  kinds: '*',
  reads: 'definition',
  checksPartial: true,
  *check(object, context) {
    const [apiVersion, kind] = typeOf(object);
    if (apiOf(apiVersion, kind) || extentOf(object) === 'none' || hasBranches(object)) return;
    if (isUnknown(apiVersion) || isUnknown(kind)) return;
    if (object.kind === UNTYPED_MANIFEST || object.data.apiVersion === '') return yield* untyped(object, context);
    if (!apiVersion || !kind || definitionFor(apiVersion, kind, context)) return;
    const report = builtIn(object, context) ?? custom(apiVersion, kind, context);
    if (!report) return yield* nearShipped(object, context);
    yield { ...report, ...joined(report, say.noMatch({ quotedKind: quote(kind), apiVersion: quote(apiVersion) })) };
  },
});

function change(key: 'apiVersion' | 'kind', value: string, safe = false): Fix {
  return { id: `use:${value}`, title: `Change to ${value}`, safe, edits: [set([key], value)] };
}

function misspelt(kind: string, near: string[]): Report {
  const fixes = near.map((meant) => change('kind', meant, meant.toLowerCase() === kind.toLowerCase()));
  return { path: ['kind'], ...say.misspelt({ kind: quote(kind), meant: near.join(' or ') }), fixes };
}

function builtIn(object: KubeObject, context: DefinitionContext): Report | undefined {
  const { version } = context;
  const [apiVersion, kind] = typeOf(object);
  const group = groupOf(apiVersion);
  const isOwn = isOwnApi(apiVersion);
  const misnamed = isOwn ? undefined : withBorrowedKind(object, context);
  if (misnamed) return misnamed;
  const home =
    bestApi(
      kind,
      version,
      APIS.filter((api) => groupOf(api.apiVersion) === group),
    ) ?? bestApi(kind, version);
  // A later version may have APIs that are not known here.
  const severity = version > SCHEMA_VERSIONS.newest ? 'warning' : undefined;
  if (home) {
    const isOurs =
      isOwn ||
      isMistypedGroup(group, groupOf(home.apiVersion)) ||
      (!mayBeCustom(apiVersion) && (hasMetadata(object) || mapAt(object.data, 'spec') !== undefined)) ||
      hasBorrowedGroup(object, home.apiVersion, customKindsBeside(apiVersion, context), context);
    const said = say.otherGroup({ kind, homes: home.apiVersion, apiVersion: quote(apiVersion) });
    return isOurs
      ? { path: ['apiVersion'], severity, ...said, fixes: [change('apiVersion', home.apiVersion)] }
      : undefined;
  }
  const isLegacy = apiVersion === 'v1' && LEGACY_CORE_KINDS.some((kinds) => kinds.test(kind));
  if (!isOwn || UNSTORED.test(kind) || isLegacy) return undefined;
  const kindsOf = (apis: typeof APIS): string[] =>
    spellings(
      kind,
      apis.map((api) => api.kind),
    );
  const beside = kindsOf(APIS.filter((api) => api.apiVersion === apiVersion));
  if (beside.length > 0) return misspelt(kind, beside);
  // Other tools' files say `apiVersion: v1` too, and a patch with a `target` may name any kind.
  if ((apiVersion === 'v1' && !hasMetadata(object)) || extentOf(object) !== 'whole') return undefined;
  return { path: ['kind'], severity, ...say.notInGroup({ apiVersion: quote(apiVersion), kind: quote(kind) }) };
}

/** It has the fields of the built-in kind, and the group that it names is in sight and has no such kind. */
function hasBorrowedGroup(
  object: KubeObject,
  home: string,
  inGroup: readonly { kind: string }[],
  context: DefinitionContext,
): boolean {
  const [apiVersion, kind] = typeOf(object);
  const schema = definitionFor(home, kind, context)?.schema;
  if (!schema || inGroup.length === 0 || HAS_BUILT_IN_COPIES.test(apiVersion)) return false;
  if (inGroup.some((known) => known.kind === kind)) return false;
  return decode(object.data, schema, validating(object, context)).length === 0;
}

/** A built-in kind's name on an object that has just the fields of one of its group's kinds. */
function withBorrowedKind(object: KubeObject, context: DefinitionContext): Report | undefined {
  const [apiVersion, kind] = typeOf(object);
  if (!bestApi(kind, context.version) || Object.keys(mapAt(object.data, 'spec') ?? {}).length === 0) return undefined;
  const inGroup = customKindsBeside(apiVersion, context);
  if (inGroup.some((known) => known.kind === kind) || HAS_BUILT_IN_NAMES.test(apiVersion)) return undefined;
  const meant = inGroup.filter((known) => {
    const spec =
      known.apiVersion === apiVersion
        ? definitionFor(apiVersion, known.kind, context)?.schema.properties?.spec
        : undefined;
    return (
      Object.keys(mapAt(object.data, 'spec')!).every((key) => spec?.properties?.[key] !== undefined) &&
      isValidAs(known.kind, object, context)
    );
  });
  if (meant.length === 0) return undefined;
  const said = say.otherKind({
    apiVersion: quote(apiVersion),
    kind: quote(kind),
    meant: meant.map((known) => known.kind).join(' or '),
  });
  return { path: ['kind'], ...said, fixes: meant.map((known) => change('kind', known.kind)) };
}

function isValidAs(kind: string, object: KubeObject, context: DefinitionContext): boolean {
  return (
    customRefusals({ ...object, data: { ...object.data, kind } }, context, validating(object, context)).length === 0
  );
}

function hasMetadata({ data }: KubeObject): boolean {
  return mapAt(data, 'metadata') !== undefined;
}

function custom(apiVersion: string, kind: string, context: DefinitionContext): Report | undefined {
  const inGroup = customKindsBeside(apiVersion, context);
  const served = [...new Set(inGroup.filter((known) => known.kind === kind).map((known) => known.apiVersion))];
  if (served.includes(apiVersion)) return undefined;
  if (served.length > 0) {
    const said = say.notServed({ kind, served: listed(served) });
    return { path: ['apiVersion'], ...said, fixes: served.map((other) => change('apiVersion', other)) };
  }
  const elsewhere = customKinds(context).filter(
    (known) =>
      known.kind === kind &&
      (!mayBeCustom(apiVersion) || isMistypedGroup(groupOf(apiVersion), groupOf(known.apiVersion))),
  );
  if (elsewhere.length > 0) {
    const homes = [...new Set(elsewhere.map((known) => known.apiVersion))];
    const said = say.otherGroup({ kind, homes: listed(homes), apiVersion: quote(apiVersion) });
    return { path: ['apiVersion'], ...said, fixes: homes.map((home) => change('apiVersion', home)) };
  }
  const near = kindsNear(kind, inGroup);
  if (near.length > 0) return misspelt(kind, near);
  const isNoName = inGroup.length > 0 && !/^[A-Z][A-Za-z0-9]{0,62}$/.test(kind);
  return isNoName
    ? { path: ['kind'], ...say.notInGroup({ apiVersion: quote(apiVersion), kind: quote(kind) }) }
    : undefined;
}

/** The group may have more kinds than are known, as TCPRoute stands beside TLSRoute. */
function kindsNear(kind: string, inGroup: readonly { kind: string }[]): string[] {
  const isSlip = (known: string): boolean =>
    known.toLowerCase() === kind.toLowerCase() ||
    (isNearMiss(kind, known) && known.replace(/[^A-Z]/g, '') === kind.replace(/[^A-Z]/g, ''));
  return [...new Set(inGroup.map((known) => known.kind))].filter(isSlip);
}

/** A later release may have more kinds and versions than the shipped definitions, so only a slip is reported. */
function* nearShipped(object: KubeObject, context: DefinitionContext): Generator<Report> {
  const [apiVersion, kind] = typeOf(object);
  if (!mayBeCustom(apiVersion) || isOwnApi(apiVersion)) return;
  const inGroup = shippedKindsBeside(apiVersion, context);
  if ([...inGroup, ...customKindsBeside(apiVersion, context)].some((known) => known.kind === kind)) return;
  const near = kindsNear(kind, inGroup);
  if (near.length > 0) return yield { ...misspelt(kind, near), severity: 'warning' };
  const builtInHome = bestApi(kind, context.version)?.apiVersion;
  const isWhole = extentOf(object) === 'whole' && !HAS_BUILT_IN_NAMES.test(apiVersion);
  if (builtInHome && isWhole && hasBorrowedGroup(object, builtInHome, inGroup, context))
    return yield likelyIn(builtInHome, object);
  const [group, version] = apiVersion.split('/');
  const isMeant = (known: string): boolean =>
    // Kubernetes' experimental groups stand beside the stable ones in this way.
    known.endsWith(`/${version}`) && isNearMiss(group!, groupOf(known)) && !group!.endsWith('.x-k8s.io');
  const home = context.scope
    .published()
    .shippedKinds()
    .find((known) => known.kind === kind && isMeant(known.apiVersion));
  if (home && inGroup.length === 0) yield likelyIn(home.apiVersion, object);
}

function likelyIn(home: string, object: KubeObject): Report {
  const [apiVersion, kind] = typeOf(object);
  const said = say.otherGroup({ kind, homes: home, apiVersion: quote(apiVersion) });
  return { path: ['apiVersion'], severity: 'warning', ...said, fixes: [change('apiVersion', home)] };
}

function* untyped(object: KubeObject, context: DefinitionContext): Generator<Report> {
  const [apiVersion, kind] = typeOf(object);
  const [missing, present] = apiVersion ? ['kind', 'apiVersion'] : ['apiVersion', 'kind'];
  const known = [bestApi(kind, context.version) ?? [], customKinds(context)]
    .flat()
    .find((type) => (apiVersion ? type.apiVersion === apiVersion : type.kind === kind));
  const stray = Object.keys(object.data).find((key) => spellings(key, [missing]).length > 0);
  if (extentOf(object) !== 'whole' || !(known || stray || isOwnApi(apiVersion))) return;
  const fixes: Fix[] = [];
  if (stray)
    fixes.push({ id: 'rename', title: `Rename to ${missing}`, safe: true, edits: [renameKey([stray], missing)] });
  else if (known && !apiVersion)
    fixes.push({
      id: 'set-version',
      title: `Set apiVersion to ${known.apiVersion}`,
      edits: [set(['apiVersion'], known.apiVersion)],
    });
  yield {
    path: [stray ?? (missing in object.data ? missing : present)],
    key: true,
    ...say.untyped({ missing }),
    fixes,
  };
}
