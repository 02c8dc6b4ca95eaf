import type { Path } from '../../../data';
import type { Report } from '../../../model/rule';
import { below, type Written } from '../../../provenance/written';

export function relatedTo(
  written: Written,
  message: string,
  inside: Path = [],
): NonNullable<Report['related']>[number] {
  return { ...below(written, ...inside), message };
}
