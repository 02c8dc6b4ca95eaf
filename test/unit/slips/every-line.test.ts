import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { parse, YAMLParseError } from 'yaml';
import { readDocument } from '../../../server/src/syntax/document';
import { splitDocuments } from '../../../server/src/syntax/split';
import { analyse, fixEverything } from '../../support/fixture';
import { CHECKOUT } from '../../support/project';
import { seeded } from '../../support/random';
import { beginnersSlips, ITEM_SLIPS, mistyped, SLIPS } from '../../support/slips';

const FOLDER = join(CHECKOUT, 'test/unit/slips/healthy');

function dataOf(text) {
  const documents = splitDocuments(text).map((piece) => readDocument(piece.text));
  return documents.some(({ problems }) => problems.length > 0) ? undefined : documents.map(({ value }) => value);
}

/** A list in kube-proxy's configuration means the same at either depth. */
const settingsOf = (text) =>
  JSON.stringify(dataOf(text), (key, value) => (key === 'config.conf' ? dataOf(value) : value));

describe.each(readdirSync(FOLDER))('%s', (name) => {
  const healthy = readFileSync(join(FOLDER, name), 'utf8');
  const isRestored = (text) => isDeepStrictEqual(dataOf(text), dataOf(healthy));

  const byKind = (slips) =>
    Object.entries(slips)
      .map(([slip, make]) => [slip, [...mistyped(healthy, { [slip]: make })]])
      .filter(([, made]) => made.length > 0);

  test('is healthy', () => {
    expect(analyse(healthy)).toEqual([]);
  });

  test.each(byKind(SLIPS))(
    '%s gets one squiggle on its line and a fix that undoes it, and fix-all never loses data',
    (_, made) => {
      for (const { line, text } of made) {
        const where = `line ${line}`;
        const findings = analyse(text);
        // A slip inside a string can leave a sound document.
        if (findings.length === 0 && dataOf(text)) continue;
        if (findings[0]?.rule === 'manifest/embedded-syntax') {
          const files = dataOf(text).flatMap(({ data }) => data?.['application.yaml'] ?? []);
          expect(() => files.map((file) => parse(file)), where).toThrow(YAMLParseError);
          expect(findings, where).toHaveLength(1);
          expect([line - 1, line], where).toContain(findings[0].line);
          continue;
        }
        expect(findings, where).toMatchObject([{ rule: 'manifest/syntax', line }]);
        expect(
          findings[0].fixes.some(({ apply }) => isRestored(apply()['main.yaml'])),
          where,
        ).toBe(true);
        const fixed = fixEverything(text);
        expect(fixed === text || isRestored(fixed), where).toBe(true);
      }
    },
  );

  test.each(byKind(ITEM_SLIPS))('the first fix undoes %s, and fix-all never loses data', (_, made) => {
    for (const { line, text } of made) {
      const findings = analyse(text);
      // An item that is alone in its list may stand in either column, and k3s takes one string for a list.
      if (findings.length === 0 && (isRestored(text) || (name === 'k3s.yaml' && dataOf(text)))) continue;
      const repaired = findings[0]?.fixes[0]?.apply()['main.yaml'] ?? text;
      expect(settingsOf(repaired), `line ${line}`).toEqual(settingsOf(healthy));
      const fixed = fixEverything(text);
      expect(fixed === text || isRestored(fixed), `line ${line}`).toBe(true);
    }
  });

  test('with two slips, or with CRLF, fix-all adds no change of its own', () => {
    const random = seeded(1);
    const once = [...mistyped(healthy)].filter(({ text }) => !dataOf(text));
    for (const [a, b] of random.times(40, () => [random.pick(once), random.pick(once)])) {
      const save = (text) => (a.line % 2 ? text.replaceAll('\n', '\r\n') : text);
      const both = save(
        a.text
          .split('\n')
          .with(b.line - 1, b.typed)
          .join('\n'),
      );
      const fixed = fixEverything(both);
      const isPartlyRestored = [both, save(a.text), save(b.text)].some((text) => text === fixed);
      expect(isPartlyRestored || isRestored(fixed) || !dataOf(fixed), both).toBe(true);
    }
  });
});

test("a sample of a beginner's slips: the first fix restores nearly all, and fix-all harms none", () => {
  const random = seeded(1);
  const [restored, missed] = [[], []];
  for (const name of readdirSync(FOLDER)) {
    const healthy = readFileSync(join(FOLDER, name), 'utf8');
    const isRestored = (text) => isDeepStrictEqual(dataOf(text), dataOf(healthy));
    for (const { slip, first, text } of beginnersSlips(healthy)) {
      if (!random.chance(0.06) || isRestored(text)) continue;
      const where = `${slip} at ${name}:${first}`;
      const isMended = analyse(text).some(({ fixes: [fix] }) => fix && isRestored(fix.apply()['main.yaml']));
      (isMended ? restored : missed).push(where);
      const fixed = fixEverything(text);
      expect(fixed === text || isRestored(fixed), where).toBe(true);
    }
  }
  // Some slips leave a sound document, or one with two likely readings.
  expect(missed.length / restored.length, missed.join('\n')).toBeLessThan(0.05);
});
