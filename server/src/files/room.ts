import { v8 } from '../libraries';

/** What a small object takes with its verdict, with room to spare for the collector. */
const BYTES_FOR_A_DOCUMENT = 10_000;
const ALWAYS_FITTING = 10_000;

/** Undefined if the heap has room for a file of so many documents. */
export function refusalOfDocuments(count: number): string | undefined {
  if (count <= ALWAYS_FITTING) return undefined;
  const most = Math.floor(v8().getHeapStatistics().heap_size_limit / BYTES_FOR_A_DOCUMENT / 1000) * 1000;
  return count > most
    ? `it has more than ${most.toLocaleString('en')} documents, which is all that fits in Node's heap (--max-old-space-size)`
    : undefined;
}
