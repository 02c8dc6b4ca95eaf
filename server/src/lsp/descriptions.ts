import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Describe } from '../analysis/assistance';
import type { Editor } from './editor';

/** Reads what scripts/descriptions.mjs wrote when it is first needed, and parses only the line of the struct asked for. */
export function builtInDescriptions({ log }: Editor): Describe {
  let lines: Buffer | undefined;
  const read = (): Buffer => {
    try {
      return readFileSync(join(__dirname, 'descriptions.jsonl'));
    } catch (error) {
      log(error, 'The descriptions of fields could not be read');
      return Buffer.alloc(0);
    }
  };
  return (struct, key) => {
    lines ??= read();
    const start = lines.indexOf(`[${JSON.stringify(struct)},{`);
    if (start < 0) return undefined;
    const [, byKey] = JSON.parse(lines.toString('utf8', start, lines.indexOf('\n', start)));
    return Object.hasOwn(byKey, key) ? byKey[key] : undefined;
  };
}
