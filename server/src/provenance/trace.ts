// From a field of a rendered object back to the text that wrote it.
import { isDeepStrictEqual } from 'node:util';
import { at, startsWithPath, type Path, type Value } from '../data';
import type { Fragment, Landing } from '../model/provenance';

/** The first fragment that holds the rendered value, or else the one that comes closest to it. */
export function trace(fragments: readonly Fragment[], rendered: Value, path: Path): Landing | undefined {
  const wanted = at(rendered, ...path);
  let closest: { landing: Landing; depth: number } | undefined;
  for (const { object, base, mount } of fragments) {
    if (!startsWithPath(path, mount)) continue;
    const rest = path.slice(mount.length);
    const steps = follow(at(rendered, ...mount), at(object.data, ...base), rest);
    const found = [...base, ...steps];
    if (steps.length === rest.length && isDeepStrictEqual(at(object.data, ...found), wanted)) {
      return { object, path: found, exact: true };
    }
    const depth = mount.length + steps.length;
    if (closest && depth < closest.depth) continue;
    closest = { landing: { object, path: [...found, ...rest.slice(steps.length)], exact: false }, depth };
  }
  return closest?.landing;
}

/** As much of a path as the source has, with the source's own list positions. */
function follow(rendered: Value | undefined, source: Value | undefined, path: Path): Path {
  const [step, ...rest] = path;
  if (step === undefined) return [];
  const child = at(rendered, step);
  const own = typeof step === 'number' && Array.isArray(source) ? positionIn(source, child, step) : step;
  const next = at(source, own);
  return next === undefined ? [] : [own, ...follow(child, next, rest)];
}

function positionIn(source: Value[], item: Value | undefined, index: number): number {
  if (isDeepStrictEqual(source[index], item)) return index;
  const name = at(item, 'name');
  const same = source.findIndex((other) => isDeepStrictEqual(other, item));
  const named = name === undefined ? -1 : source.findIndex((other) => at(other, 'name') === name);
  return [same, named].find((position) => position >= 0) ?? index;
}
