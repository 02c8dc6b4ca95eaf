// After fix-all, a file is untouched or means what its healthy original meant.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { maskTemplates } from '../../../server/src/syntax/templates';
import { analyse, fixEverything } from '../../support/fixture';
import { mistakesIn } from '../../support/mistakes';
import { CHECKOUT } from '../../support/project';
import { fuzz, holds } from '../../support/properties';
import { JINJA, TEMPLATE } from '../../support/templates';

const FOLDER = join(CHECKOUT, 'test/unit/fixes/healthy');
const SEPARATOR = /^---\r?\n/m;
const CODE = /\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|\$\{\w+\}/g;

/** By another reader than ours. */
const dataOf = (text) =>
  parseAllDocuments(text, { version: '1.1' }).map((document) => document.errors[0]?.message ?? document.toJS());

const saves = fc.constantFrom(
  (text) => text,
  (text) => text.replaceAll('\n', '\r\n'),
);

/** Most mistakes break the syntax, but those that leave valid YAML are as dangerous, so they get half of the runs. */
function anyMistakeIn(healthy) {
  const any = fc.noBias(fc.constantFrom(...mistakesIn(healthy)));
  return fc.oneof(
    any,
    any.filter(({ typed }) => dataOf(maskTemplates(typed).text).every((data) => typeof data !== 'string')),
  );
}

describe.each(readdirSync(FOLDER))('%s', (name) => {
  const healthy = readFileSync(join(FOLDER, name), 'utf8');

  test('is healthy', () => {
    expect(analyse(healthy).filter(({ severity }) => severity !== 'info')).toEqual([]);
  });

  fuzz('fix-all undoes a mistake or leaves it', () => {
    let undone = 0;
    holds(60, anyMistakeIn(healthy), saves, ({ typed }, save) => {
      const fixed = fixEverything(save(typed));
      if (fixed === save(typed)) return;
      // A run of lines may cross a "---", and so make a mistake in each of two documents.
      const asTyped = save(typed).split(SEPARATOR);
      for (const document of fixed.split(SEPARATOR).filter((text) => !asTyped.includes(text)))
        expect(dataOf(healthy)).toContainEqual(dataOf(document)[0]);
      undone++;
    });
    expect(undone).toBeGreaterThan(0);
  });
});

// No engine runs here, so the text itself must come back. test/cluster/safe-fixes.test.ts renders the chart with helm.
describe.each([
  ['templates/web.yaml', TEMPLATE],
  ['pod.yaml.j2', JINJA],
])('%s', (name, healthy) => {
  test('is healthy', () => {
    expect(analyse({ [name]: healthy })).toEqual([]);
  });

  fuzz('fix-all undoes a mistake or leaves it, and no fix on offer harms template code', () => {
    holds(60, anyMistakeIn(healthy), saves, ({ typed }, save) => {
      const files = { [name]: save(typed) };
      expect([save(typed), save(healthy)]).toContain(fixEverything(files, name));
      for (const { apply } of analyse(files).flatMap(({ fixes }) => fixes)) {
        expect(apply()[name].match(CODE)).toEqual(typed.match(CODE));
        expect(apply()[name]).not.toContain('$(');
      }
    });
  });
});
