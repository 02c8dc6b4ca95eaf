import { lineStart } from './text';
import type { Node } from './tree';

const PROPERTIES = /(?<=(?::|^ *-) +|[[,] *)(?:[&!]\S* +)+$/;

/**
 * Where a tag, or an anchor that nothing uses, starts before a value on its line. YAML drops it, and in free text such as
 * `&Xk2 1234` it is more likely the first word.
 */
export function idlePropertiesBefore(text: string, { start }: Node): number | undefined {
  const written = PROPERTIES.exec(text.slice(lineStart(text, start), start))?.[0];
  if (!written) return undefined;
  const anchor = /(?<=^&| &)\S+/.exec(written)?.[0];
  const isUsed = anchor !== undefined && text.split(/[\s,[\]{}]+/).includes(`*${anchor}`);
  return isUsed && !/(^| )!/.test(written) ? undefined : start - written.length;
}
