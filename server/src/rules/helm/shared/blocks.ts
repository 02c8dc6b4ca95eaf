// The parts of a pod that charts take in Kubernetes' own shape, under their usual keys.
import { at, isMap, isUnknown, mapAt, select, type Path, type Value } from '../../../data';
import { typeSchema } from '../../../kubernetes/api/built-in';
import { schemaUnder, type Schema } from '../../../kubernetes/api/schema';
import { sizeOf } from '../../../kubernetes/quantity';
import { defineMessages } from '../../../model/message';
import { nearMiss } from '../../../near-miss';
import { renamings, type ValuesReport } from './chart-values';
import { choiceReport, quantityReport, settingReport } from './settings';

const POD_CONTEXT = 'core.v1.PodSecurityContext';
const CONTAINER_CONTEXT = 'core.v1.SecurityContext';
const RESOURCES_TYPE = 'core.v1.ResourceRequirements';
const PROBE = 'core.v1.Probe';

const TYPES: [key: RegExp, type: string][] = [
  [/^resources$/, RESOURCES_TYPE],
  [/^podSecurityContext$/, POD_CONTEXT],
  [/^(containerS|s)ecurityContext$/, CONTAINER_CONTEXT],
  [/^affinity$/, 'core.v1.Affinity'],
  [/^tolerations$/, 'core.v1.Toleration[]'],
  [/^topologySpreadConstraints$/, 'core.v1.TopologySpreadConstraint[]'],
  [/^(env|extraEnv(s|Vars)?)$/, 'core.v1.EnvVar[]'],
  [/^(e|extraE)nvFrom$/, 'core.v1.EnvFromSource[]'],
  [/^valueFrom$/, 'core.v1.EnvVarSource'],
  [/^(liveness|readiness|startup)Probe$|^custom(Liveness|Readiness|Startup)Probe$/, PROBE],
  [/^(v|extraV)olumes$/, 'core.v1.Volume[]'],
  [/^(v|extraV)olumeMounts$/, 'core.v1.VolumeMount[]'],
  [/^(initContainers|extra(Init)?Containers|sidecars)$/, 'core.v1.Container[]'],
  [/^dnsConfig$/, 'core.v1.PodDNSConfig'],
];
/** Charts add keys of their own to these, such as a probe's `path` or a volume's `mountPath`, that Kubernetes has a level away. */
const OFTEN_FLATTENED = /\.(Probe|Volume|Container|EnvVar|EnvFromSource|Affinity|ResourceRequirements)$/;
const COMMON_KEYS = new Set(['enabled', 'name', 'type', 'key', 'value', 'optional']);
/** Settings of a pod or a container that no block holds. */
const NEIGHBOURS = /^(resources|(podS|containerS|s)ecurityContext|affinity|tolerations|nodeSelector|persistence|env)$/;
const RESOURCES = ['cpu', 'memory', 'ephemeral-storage', 'storage'];

const say = defineMessages({
  misspelt: 'Kubernetes has no field {key} here. Did you mean {meant}?',
  tooHigh: 'Kubernetes has no field {key} here. It belongs under {home}.',
  tooDeep: 'Kubernetes has no field {key} under {parent}. It may be indented too far.',
  emptied: '{home} is empty, and {key} stands beside it. Kubernetes has that field under {home}.',
  aboveLimit: 'Kubernetes refuses a request that is above its limit, which is {limit}.',
  blank: '{key} is empty, and Kubernetes requires it.',
  ofPod: "{key} is a field of a pod's securityContext, and this is a container's.",
  ofContainer: "{key} is a field of a container's securityContext, and this is a pod's.",
});

const fieldsOf = (schema: Schema | undefined): string[] => Object.keys(schema?.properties ?? {});
const keysAt = (values: Value, path: Path): string[] => Object.keys(mapAt(values, ...path) ?? {});

/** The schema of the entry, if its key and its shape are those of such a part. */
export function blockAt(values: Value, path: Path): Schema | undefined {
  const [key, value] = [String(path.at(-1)), at(values, ...path)];
  const type = TYPES.find(([pattern]) => pattern.test(key))?.[1];
  const fits = value === null || (type?.endsWith('[]') ? Array.isArray(value) : isMap(value));
  if (!type || !fits) return undefined;
  return typeSchema(key === 'securityContext' && isOfPod(values, path) ? POD_CONTEXT : type);
}

const onlyIn = (type: string, other: string): string[] =>
  fieldsOf(typeSchema(type)).filter((field) => !fieldsOf(typeSchema(other)).includes(field));

/** Charts use the plain key for either, so its place or most of its fields must tell. */
function isOfPod(values: Value, path: Path): boolean {
  if (/^(pod|defaultPodOptions)$/.test(String(path.at(-2)))) return true;
  if (/^(initC|c)ontainers$/.test(String(path.at(-3)))) return false;
  const count = (fields: string[]): number => keysAt(values, path).filter((key) => fields.includes(key)).length;
  return count(onlyIn(POD_CONTEXT, CONTAINER_CONTEXT)) > count(onlyIn(CONTAINER_CONTEXT, POD_CONTEXT));
}

/** Whether more than its fields tells whose it is. A chart that has only the plain key may share it out among both. */
function hasKnownOwner(values: Value, path: Path): boolean {
  return (
    path.at(-1) !== 'securityContext' ||
    /^(pod|defaultPodOptions)$/.test(String(path.at(-2))) ||
    /^(initContainers|extra(Init)?Containers|containers|sidecars)$/.test(String(path.at(-3))) ||
    keysAt(values, path.slice(0, -1)).includes(
      isOfPod(values, path) ? 'containerSecurityContext' : 'podSecurityContext',
    )
  );
}

export function* blockReports(values: Value, path: Path, schema: Schema, outer?: Schema): Iterable<ValuesReport> {
  const value = at(values, ...path);
  if (schema.name?.endsWith('KeySelector'))
    for (const key of ['name', 'key'].filter((each) => at(value, each) === null))
      yield { path: [...path, key], key: true, ...say.blank({ key }) };
  if (schema.name === RESOURCES_TYPE) yield* aboveLimits(values, path);
  if (value === null) yield* besideEmpty(values, path, schema, outer);
  const report = schema.format === 'quantity' ? quantityReport(path, value) : choiceReport(path, value, schema.enum);
  if (report) yield report;
  for (const { path: inner } of select(values, '*', path)) {
    const step = inner.at(-1)!;
    const isAmount = schema.additionalProperties?.format === 'quantity';
    const child = schemaUnder(schema, step);
    const isKnown = isAmount ? RESOURCES.includes(String(step)) : child !== undefined;
    const stray = isKnown || typeof step === 'number' ? undefined : strayKey(values, inner, schema, outer);
    const setting = child?.enum || child?.format ? undefined : settingReport(values, inner);
    if (stray ?? setting) yield (stray ?? setting)!;
    else if (child && (isKnown || !isAmount))
      yield* blockReports(values, inner, child, typeof step === 'number' ? outer : schema);
  }
}

function* aboveLimits(values: Value, path: Path): Iterable<ValuesReport> {
  for (const resource of RESOURCES) {
    const [requestPath, limitPath] = [
      [...path, 'requests', resource],
      [...path, 'limits', resource],
    ];
    const [request, limit] = [at(values, ...requestPath), at(values, ...limitPath)];
    const hasWrongUnit = quantityReport(requestPath, request) ?? quantityReport(limitPath, limit);
    // A chart may add a unit to a bare number.
    const areAlike = resource === 'cpu' || (typeof request === 'string' && typeof limit === 'string');
    if (!hasWrongUnit && areAlike && (sizeOf(request) ?? 0n) > (sizeOf(limit) ?? Infinity))
      yield { path: requestPath, ...say.aboveLimit({ limit: String(limit) }) };
  }
}

function* besideEmpty(values: Value, path: Path, schema: Schema, outer: Schema | undefined): Iterable<ValuesReport> {
  const keys = keysAt(values, path.slice(0, -1));
  const home = String(path.at(-1));
  const key = keys[keys.indexOf(home) + 1] ?? '';
  // Inside a block, the key is reported as one that is too high.
  if (!outer && fieldsOf(schema).includes(key) && !COMMON_KEYS.has(key))
    yield { path: path.with(-1, key), key: true, ...say.emptied({ home, key }) };
}

function strayKey(values: Value, path: Path, schema: Schema, outer: Schema | undefined): ValuesReport | undefined {
  const [key, parent] = [String(path.at(-1)), path.slice(0, -1)];
  if (isUnknown(key) || COMMON_KEYS.has(key)) return undefined;
  const spot = { path, key: true };
  const fields = schema.additionalProperties?.format === 'quantity' ? RESOURCES : fieldsOf(schema);
  if (fields.length === 0) return undefined;
  const meant = nearMiss(key, fields);
  if (meant) return { ...spot, ...say.misspelt({ key, meant }), fixes: renamings(values, path, meant) };
  const siblings = keysAt(values, parent);
  // A chart that has a switch in the block picks its fields one by one.
  const isCopied = !siblings.includes('enabled') && hasKnownOwner(values, parent);
  if (schema.name === POD_CONTEXT && onlyIn(CONTAINER_CONTEXT, POD_CONTEXT).includes(key))
    return isCopied ? { ...spot, ...say.ofContainer({ key }) } : undefined;
  if (schema.name === CONTAINER_CONTEXT && onlyIn(POD_CONTEXT, CONTAINER_CONTEXT).includes(key))
    return isCopied ? { ...spot, ...say.ofPod({ key }) } : undefined;
  const isFlattened = OFTEN_FLATTENED.test(schema.name ?? '');
  const home = fields.find(
    (field) =>
      fieldsOf(schema.properties?.[field]).includes(key) && (!isFlattened || at(values, ...parent, field) === null),
  );
  if (home) return { ...spot, ...say.tooHigh({ key, home }) };
  const holder = String(parent.findLast((step) => typeof step === 'string'));
  const isNeighbour = NEIGHBOURS.test(key) && typeof at(values, ...path) === 'object';
  const isOfOuter = fieldsOf(outer).includes(key) || (isNeighbour && !schema.name?.endsWith('.Container'));
  return isOfOuter ? { ...spot, ...say.tooDeep({ key, parent: holder }) } : undefined;
}
