import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES } from '../../../server/src/rules/all';
import { ruleAnchor } from '../../../server/src/model/rule';
import { ruleReference } from '../../../server/src/cli/rule-reference';
import { CHECKOUT } from '../../support/project';

test('every rule is named as its file is, and has a test', () => {
  const lacking = RULES.filter(
    ({ id }) =>
      ![`server/src/rules/${id}.ts`, `test/unit/rules/${id}.test.ts`].every((path) => existsSync(join(CHECKOUT, path))),
  );
  expect(lacking).toEqual([]);
});

test('docs/rules.md is what "npm run docs" writes', () => {
  expect(readFileSync(join(CHECKOUT, 'docs/rules.md'), 'utf8')).toBe(ruleReference());
});

test('links between rules lead to a rule', () => {
  const anchors = [...ruleReference().matchAll(/\]\(#([^)]+)\)/g)].map((match) => match[1]);
  expect(new Set(anchors)).toEqual(new Set(RULES.map(({ id }) => ruleAnchor(id))));
});
