// Many files look like manifests and are never sent to the API server as they stand.
import { at, isMap, isUnknown, mapAt, select, type Value } from '../../data';
import { facts } from '../../ecosystem/all';
import { inDomains } from '../../ecosystem/patterns';
import type { KubeObject } from '../../model/object';
import type { YamlDocument } from '../../syntax/document';
import { MASKED_ACTION, TERRAFORM_DIRECTIVE } from '../../syntax/templates';
import { perObject } from '../../model/caching';
import { typeOf } from './type-of';
import type { Validation } from '../../model/validation';

/** How much of what the server will get is written here. Of a `part`, what is absent is unknown. */
export type Extent = 'whole' | 'part' | 'none';

/** Read by kustomize, kubectl, installers and components. No cluster serves them. */
const TOOL_GROUP =
  /^(builtin$|(.+\.)?config\.(k8s|kubernetes)\.io\/|(kubeadm|audit|admission)\.k8s\.io\/|apiserver\.k8s\.io\/)/;
const PRODUCT_GROUPS = facts((product) => product.configurationGroups).map((group) => `${group}/`);
const PRODUCT_VERSIONS = facts((product) => product.configurationVersions);
const TOOL_KINDS = new Set([
  'Config.v1',
  'EncryptionConfig.v1',
  'Policy.v1',
  ...facts((product) => product.configurationKinds),
]);
const HOLDS_PATTERNS = inDomains(facts((product) => product.patternDomains));

const DIRECTIVE = /^\$(patch$|retainKeys$|setElementOrder\/|deleteFromPrimitiveList\/)/;
const MAY_HAVE_DIRECTIVE = /\$(patch|retainKeys|setElementOrder|deleteFromPrimitiveList)/;
/** ytt's code stands in comments. */
const YTT = /(^|\s)#@( |overlay\/)/;
/** A key of a Kyverno pattern, such as `(name):` or `=(hostPath):`. */
const PATTERN_KEY = /^[ \t-]*[=X+^<]?\(.+\):(\s|$)/m;

/** The items of a List share their document. */
const signsIn = perObject(({ text }: YamlDocument) => ({
  directive: MAY_HAVE_DIRECTIVE.test(text),
  ytt: text.includes('#@') && YTT.test(text),
  pattern: text.includes('):') && PATTERN_KEY.test(text),
}));

const POD = 'spec.template.spec';
const WORKLOAD = ['spec.selector', 'spec.template.metadata.labels', `${POD}.containers.*.image`];

/** One slip loses one of these. An object that lacks the first and another was never meant to be whole. */
const ESSENTIALS = new Map([
  ['Deployment', WORKLOAD],
  ['StatefulSet', WORKLOAD],
  ['DaemonSet', WORKLOAD],
  ['ReplicaSet', WORKLOAD],
  ['CronJob', ['spec.schedule', `spec.jobTemplate.${POD}.restartPolicy`, `spec.jobTemplate.${POD}.containers.*.image`]],
  ['HorizontalPodAutoscaler', ['spec.scaleTargetRef', 'spec.maxReplicas']],
  ['PersistentVolume', ['spec.accessModes', 'spec.capacity']],
  ['PersistentVolumeClaim', ['spec.accessModes', 'spec.resources']],
]);

/** It is written to be applied: not printed by kubectl, live, or held in another object's string. */
export function isApplied({ origin, printed, host, document }: KubeObject): boolean {
  return origin.type !== 'live' && !printed && !host && document !== undefined;
}

export function isDirective(key: string | number | undefined): boolean {
  return typeof key === 'string' && DIRECTIVE.test(key);
}

/** Its lines may be left out, or belong to branches that exclude each other. */
export function hasBranches({ document, origin }: KubeObject): boolean {
  if (origin.type !== 'file' || !document!.isTemplate) return false;
  return /\{[{%]-?\s*(if|with|range|for)\b/.test(document!.text) || document!.text.search(TERRAFORM_DIRECTIVE) >= 0;
}

/** In rendered output `$(X)` and `{{ }}` are final, but Flux or envsubst may still fill in `${X}`. */
export function unknownIn({ origin }: Pick<Validation, 'origin'>): (value: Value | undefined) => boolean {
  if (origin.use === 'template') return isUnknownInTest;
  const words = origin.placeholders?.split(' ');
  if (words)
    return (value) => isUnknown(value) || (typeof value === 'string' && words.some((word) => value.includes(word)));
  return origin.type === 'render' ? isUnknownInRender : isUnknown;
}

const isUnknownInTest = (value: Value | undefined): boolean => isUnknown(value) || /^\(.*\)\s*$/s.test(String(value));

const isUnknownInRender = (value: Value | undefined): boolean =>
  typeof value === 'string' &&
  isUnknown(value) &&
  (value.search(MASKED_ACTION) >= 0 || isUnknown(value.replace(/\$\(|\{\{|\{%/g, ' ')));

/** Why no API server gets an object that is written like a manifest. */
export type OtherReader = 'configuration' | 'encrypted' | 'assertion' | 'sample';

export function otherReaderOf(object: KubeObject): OtherReader | undefined {
  const { data, origin, document } = object;
  const [apiVersion, kind] = typeOf(object);
  if (origin.use === 'assertion' || origin.use === 'sample') return origin.use;
  const localConfig = at(data, 'metadata', 'annotations', 'config.kubernetes.io/local-config');
  if (localConfig !== undefined && String(localConfig) !== 'false') return 'configuration';
  if (PRODUCT_GROUPS.some((group) => apiVersion.startsWith(group))) return 'configuration';
  if (PRODUCT_VERSIONS.includes(apiVersion) && data.metadata === undefined && data.spec === undefined)
    return 'configuration';
  if (TOOL_GROUP.test(apiVersion) || TOOL_KINDS.has(`${kind}.${apiVersion.split('/')[0]}`)) return 'configuration';
  if (at(data, 'sops', 'mac') !== undefined || at(document!.value, 'sops', 'mac') !== undefined) return 'encrypted';
  return origin.type === 'file' && signsIn(document!).pattern && hasPatternKey(data) ? 'assertion' : undefined;
}

function hasKey(value: Value, test: (key: string) => boolean): boolean {
  if (Array.isArray(value)) return value.some((item) => hasKey(item, test));
  return isMap(value) && Object.keys(value).some((key) => test(key) || hasKey(value[key]!, test));
}

/** A policy holds patterns in its own fields, and is still applied. */
function hasPatternKey(data: Value): boolean {
  return !HOLDS_PATTERNS.test(String(at(data, 'apiVersion'))) && hasKey(data, (key) => /^.?\(.+\)$/.test(key));
}

/** What it lacks, if that is too much for a whole object. */
function sparseIn({ kind, data }: KubeObject): string[] {
  const essentials = ESSENTIALS.get(kind) ?? [];
  const lacking = essentials.filter((pattern) => select(data, pattern).length === 0);
  const hasSpec = Object.keys(mapAt(data, 'spec') ?? {}).length > 0;
  return hasSpec && lacking.length > 1 && lacking[0] === essentials[0] ? lacking : [];
}

/** The required fields that are missing, where their absence is the only sign that this is a patch. */
export function guessedPatchLacks(object: KubeObject): string[] {
  const isGuess = extentOf(object) === 'part' && !object.partial && !hasDirectives(object);
  return isGuess ? sparseIn(object).map((pattern) => pattern.replace('.*', '[]')) : [];
}

/** Directives that only a patch or a ytt template has. */
function hasDirectives({ document, data }: KubeObject): boolean {
  return (signsIn(document!).directive && hasKey(data, isDirective)) || signsIn(document!).ytt;
}

export const extentOf = perObject((object): Extent => {
  if (!isApplied(object) || otherReaderOf(object)) return 'none';
  const { duplicates, problems, text } = object.document!;
  // A forgotten `---`, or a template's branches, have made one object of two.
  const isMixed = duplicates.length > 0 && /^(apiVersion|kind):[^]*^\1:/m.test(text);
  if (isMixed || problems.length > 0) return 'none';
  if (object.partial) return 'part';
  return object.origin.type === 'file' && (hasDirectives(object) || sparseIn(object).length > 0) ? 'part' : 'whole';
});
