import { at, isUnknown, stringAt } from '../../../data';
import { isDefaultClass } from '../../../kubernetes/storage/classes';
import { CAPACITY } from '../../../kubernetes/storage/volumes';
import type { Origin } from '../../../model/object';
import { CLAIM_SPEC_KINDS, CLASS, VOLUME } from '../../../predictions/storage/claims';
import { defineAssist, type Completion } from '../assist';

const known = (...details: string[]): string[] => details.filter((detail) => !isUnknown(detail));

export default defineAssist({
  kinds: [VOLUME, ...CLAIM_SPEC_KINDS],
  live: [VOLUME, CLASS],
  complete(_object, { path, onKey }, { scope }) {
    const field = onKey || path.at(-2) !== 'spec' ? undefined : path.at(-1);
    if (field !== 'volumeName' && field !== 'storageClassName') return undefined;
    const cluster = scope.cluster();
    const where = ({ type }: Origin): string =>
      type === 'live' ? ` in ${cluster?.context}${cluster?.stale ? ' (stale)' : ''}` : '';
    const volumes = scope.all(VOLUME).map(({ name = '', data, origin }) => ({
      name,
      origin,
      size: at(data, ...CAPACITY),
      className: stringAt(data, 'spec', 'storageClassName') ?? '',
    }));
    const completions: Completion[] =
      field === 'volumeName'
        ? volumes.map(({ name, size, className, origin }) => ({
            label: name,
            detail: known(String(size), className ? `class ${className}` : 'no class').join(', ') + where(origin),
          }))
        : [
            ...volumes.map(({ name, className, origin }) => ({
              label: className,
              detail: `class of volume ${name}${where(origin)}`,
            })),
            ...scope.all(CLASS).map(({ name = '', data, origin }) => ({
              label: name,
              detail: `${known(String(data.provisioner)).join()}${isDefaultClass(data) ? ' (default)' : ''}${where(origin)}`,
            })),
          ];
    return [...new Map(completions.map((item) => [item.label, item])).values()].filter(
      ({ label }) => label && !isUnknown(label),
    );
  },
});
