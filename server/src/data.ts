// Plain data as kubectl sends it, and readers that tolerate any shape: files are half-typed most of the time.

export type Value = null | boolean | number | string | Value[] | ValueMap;
export interface ValueMap {
  [key: string]: Value;
}
export type Path = readonly (string | number)[];

/** Offsets into a text, in UTF-16 code units. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export function isMap(value: unknown): value is ValueMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function childOf(value: Value | undefined, step: string | number): Value | undefined {
  if (typeof step === 'number') return Array.isArray(value) ? value[step] : undefined;
  return isMap(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

// A command-line run is over before V8 optimises, and until then iterators and spreads cost most of the time here.
function valueAt(value: Value | undefined, path: Path): Value | undefined {
  for (let depth = 0; depth < path.length && value !== undefined; depth++) value = childOf(value, path[depth]!);
  return value;
}

export function at(value: Value | undefined, ...path: Path): Value | undefined {
  return valueAt(value, path);
}

export function stringAt(value: Value | undefined, ...path: Path): string | undefined {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : undefined;
}

export function mapAt(value: Value | undefined, ...path: Path): ValueMap | undefined {
  const found = valueAt(value, path);
  return isMap(found) ? found : undefined;
}

/** The list at a path. Anything else reads as an empty list. */
export function listAt(value: Value | undefined, ...path: Path): Value[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}

export interface Selected {
  path: Path;
  value: Value;
}

const patterns = new Map<string, string[]>();

/** Every value that a dotted pattern reaches, with its path. `*` stands for each item or key. */
export function select(value: Value | undefined, pattern: string, base: Path = []): Selected[] {
  let steps = patterns.get(pattern);
  if (!steps) patterns.set(pattern, (steps = pattern.split('.')));
  const found: Selected[] = [];
  collect(valueAt(value, base), steps, 0, base.slice(), found);
  return found;
}

function collect(
  value: Value | undefined,
  steps: string[],
  depth: number,
  path: (string | number)[],
  found: Selected[],
): void {
  const step = steps[depth];
  if (step === undefined && value !== undefined) found.push({ path: path.slice(), value });
  if (step === undefined || typeof value !== 'object' || value === null) return;
  if (step !== '*') {
    const child = childOf(value, step);
    if (child === undefined) return;
    path.push(step);
    collect(child, steps, depth + 1, path, found);
    path.pop();
    return;
  }
  const keys = Array.isArray(value) ? undefined : Object.keys(value);
  const { length } = keys ?? (value as Value[]);
  for (let index = 0; index < length; index++) {
    const key = keys ? keys[index]! : index;
    path.push(key);
    collect(childOf(value, key), steps, depth + 1, path, found);
    path.pop();
  }
}

const TEMPLATE = /\{\{|\{%|\$\{|\$\(|<%|^\$[A-Za-z_]\w*$|\$[A-Z_][A-Z0-9_]+|[@%][A-Z_]{2,60}[@%]|__[A-Z][A-Z_]{1,60}__/;
/** What 1Password's `op inject`, vals, the Argo CD Vault Plugin and argocd-secret-replacer replace with a secret. */
const SECRET_REFERENCE = /^op:\/\/[^/]+\/[^/]+\/|^ref\+[a-z\d]+:\/\/|<path:[^#>]+#[^>]+>|<secret:[^\s>]+>/;
const FILLED_IN = new RegExp(`${TEMPLATE.source}|${SECRET_REFERENCE.source}`);

/** Whether something else fills this value in later (Helm, Jinja, Flux, envsubst, sed, a secret store). Nothing is concluded from it. */
export function isUnknown(value: Value | undefined): boolean {
  return typeof value === 'string' && FILLED_IN.test(value);
}

/** Whether a value, or any key or value inside it, is unknown. */
export function hasUnknown(value: Value | undefined): boolean {
  if (Array.isArray(value)) return value.some(hasUnknown);
  if (isMap(value)) return Object.entries(value).some(([key, child]) => isUnknown(key) || hasUnknown(child));
  return isUnknown(value);
}

export function startsWithPath(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, index) => step === path[index]);
}

export function samePath(a: Path, b: Path): boolean {
  return a.length === b.length && startsWithPath(a, b);
}
