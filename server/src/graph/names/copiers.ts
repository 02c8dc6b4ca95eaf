// The controllers that copy an object to other namespaces, or make one in many.
import { isUnknown, mapAt, type Value } from '../../data';
import { facts } from '../../ecosystem/all';
import { matchesRegex } from '../../kubernetes/api/custom/regex';

const COPIERS = facts((product) => product.copiers);

/** An object's own annotations, and those that it gives the Secret that it makes. */
const ANNOTATED = [
  ['metadata'],
  ...facts((product) => product.secretMakers).flatMap(({ metadataAt }) => (metadataAt ? [metadataAt] : [])),
];

/** Whether an object's annotations may have it, or the Secret that it makes, copied to a namespace. */
export function mayBeCopiedTo(data: Value | undefined, namespace: string | undefined): boolean {
  return ANNOTATED.some((path) => {
    const annotations = mapAt(data, ...path, 'annotations') ?? {};
    return COPIERS.some(({ key, value, limits = [], selectors = [] }) => {
      const written = annotations[key];
      if (written === undefined || (value && !isUnknown(written) && String(written).toLowerCase() !== value))
        return false;
      return (
        selectors.some((selector) => annotations[selector]) ||
        limits.every((limit) => mayList(String(annotations[limit] ?? ''), namespace))
      );
    });
  });
}

function mayList(list: string, namespace: string | undefined): boolean {
  if (!list.trim() || namespace === undefined || isUnknown(list)) return true;
  return list.split(',').some((pattern) => matchesRegex(`^(?:${pattern.trim()})$`, namespace) ?? true);
}

/** For each kind that makes objects in namespaces which cannot be told, what it makes, as `KIND NAME`. */
export const SPREADERS = Object.fromEntries(
  facts((product) => product.spreaders).map(({ kind, makes }) => [kind, makes]),
);
