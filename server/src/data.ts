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

export function at(value: Value | undefined, ...path: Path): Value | undefined {
  for (const step of path) {
    if (typeof step === 'number') value = Array.isArray(value) ? value[step] : undefined;
    else value = isMap(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }
  return value;
}

export function stringAt(value: Value | undefined, ...path: Path): string | undefined {
  const found = at(value, ...path);
  return typeof found === 'string' ? found : undefined;
}

export function mapAt(value: Value | undefined, ...path: Path): ValueMap | undefined {
  const found = at(value, ...path);
  return isMap(found) ? found : undefined;
}

/** The list at a path. Anything else reads as an empty list. */
export function listAt(value: Value | undefined, ...path: Path): Value[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found : [];
}

/** Every value that a dotted pattern reaches, with its path. `*` stands for each item or key. */
export function select(value: Value | undefined, pattern: string, base: Path = []): { path: Path; value: Value }[] {
  const start = at(value, ...base);
  let found = start === undefined ? [] : [{ path: base, value: start }];
  for (const step of pattern.split('.')) {
    found = found.flatMap((parent) =>
      (step === '*' ? stepsOf(parent.value) : [step]).flatMap((key) => {
        const child = at(parent.value, key);
        return child === undefined ? [] : [{ path: [...parent.path, key], value: child }];
      }),
    );
  }
  return found;
}

function stepsOf(value: Value): Path {
  if (Array.isArray(value)) return [...value.keys()];
  return isMap(value) ? Object.keys(value) : [];
}

const TEMPLATE = /\{\{|\{%|\$\{|\$\(|<%|^\$[A-Za-z_]\w*$|\$[A-Z_][A-Z0-9_]+|[@%][A-Z_]{2,60}[@%]|__[A-Z][A-Z_]{1,60}__/;

/** Whether something else fills this value in later (Helm, Jinja, Flux, envsubst, sed). Nothing is concluded from it. */
export function isUnknown(value: Value | undefined): boolean {
  return typeof value === 'string' && TEMPLATE.test(value);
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
