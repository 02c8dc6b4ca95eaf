import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKOUT } from './project';

/** The first code block of a language in a page of docs/, so that tests run what people copy. */
export function snippet(page, language) {
  return readFileSync(join(CHECKOUT, 'docs', page), 'utf8')
    .split(`\`\`\`${language}\n`)[1]
    .split('```')[0];
}
