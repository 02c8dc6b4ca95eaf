import type { Path } from '../data';

/** Nobody means a size below this. */
export const TOO_FEW_BYTES = 100_000n;

/** What the quantity at a path counts, where its key tells. */
export function measureOf(path: Path): 'cores' | 'bytes' | undefined {
  const resource = String(path.at(-1)).replace(/^(requests|limits)\./, '');
  if (resource === 'cpu') return 'cores';
  return /^(memory|(ephemeral-)?storage|hugepages-.*|sizeLimit)$/.test(resource) ? 'bytes' : undefined;
}

/** The CPU that was meant by a number with a unit of memory: `500Mi` is `500m`, and `2Gi` is `2`. */
export function inCores(number: string, unit: string): string {
  return /^m/i.test(unit) ? `${number}m` : number;
}
