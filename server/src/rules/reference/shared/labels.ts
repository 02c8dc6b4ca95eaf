import type { Path, ValueMap } from '../../../data';
import { remove, set, type Edit } from '../../../syntax/edit';
import { listed, quote } from '../../../model/wording';
import { unmet } from '../../../graph/selectors/selection';

export const shownLabels = (labels: ValueMap): string =>
  listed(Object.entries(labels).map(([key, value]) => `${key}: ${quote(value)}`)) || 'no labels';

/** Turns the labels at `path` from `wanted` into `meant`, key by key, so that comments stay. */
export function reselect(path: Path, wanted: ValueMap, meant: ValueMap): Edit[] {
  return [
    ...Object.entries(unmet(meant, wanted)).map(([key, value]) => set([...path, key], value)),
    ...Object.keys(wanted)
      .filter((key) => !(key in meant))
      .map((key) => remove([...path, key])),
  ];
}
