// The parts of a pod that its checks are given, and the small helpers that they share.
import type { Field } from '../field';
import { isKept } from './features';

export interface Pod {
  metadata: Field;
  spec: Field;
  /** The server fills in more of a Pod than of a template, and checks more. */
  isTemplate: boolean;
  /** The init containers, then the others. */
  containers: Field[];
  /** The names of a StatefulSet's claims. Each becomes a volume, in place of a written one of that name. */
  claimTemplates: readonly string[];
}

export const writtenVolumes = ({ spec, claimTemplates }: Pod): Field[] =>
  spec.get('volumes').items.filter((volume) => !claimTemplates.includes(volume.get('name').text));

export const isInit = (container: Field): boolean => container.parent?.name === 'initContainers';

export function isSidecar(container: Field): boolean {
  const policy = container.get('restartPolicy');
  return isInit(container) && isKept(policy, 'SidecarContainers') && policy.text === 'Always';
}

/** One field of each item of a list. */
export const each = (list: Field, key: string): Field[] => list.items.map((item) => item.get(key));

/** Those that are not empty and whose value an earlier one has. */
export function repeated(fields: readonly Field[], keyOf = (field: Field): unknown => field.value): Field[] {
  const seen = new Set<unknown>();
  return fields.filter((field) => {
    if (field.isEmpty) return false;
    const key = keyOf(field);
    const isRepeat = seen.has(key);
    seen.add(key);
    return isRepeat;
  });
}

export function refuseRepeats(fields: readonly Field[]): void {
  for (const field of repeated(fields)) field.duplicate();
}

/** An absent value is asked for, where `oneOf` would call it unsupported. */
export const requireOneOf = (field: Field, supported: readonly string[], detail?: string): boolean => {
  if (field.isEmpty) field.required(detail, { supported });
  return !field.isEmpty && field.oneOf(supported);
};
