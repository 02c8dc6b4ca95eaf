// Release ed01ad1 wrote these baselines for the cases. What they record must stay known, wherever it is shown today.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT, checkJson, project } from '../support/project';

const BASELINES = JSON.parse(readFileSync(join(CHECKOUT, 'test/contract/baselines-of-ed01ad1.json'), 'utf8'));

test.each(Object.entries(BASELINES))('%s', async (name, baseline) => {
  const folder = project({ '.leadline-baseline.json': JSON.stringify(baseline) });
  cpSync(join(CHECKOUT, 'test', name), folder, { recursive: true });
  const recorded = baseline.findings.map(({ rule }) => rule);
  const findings = (await checkJson(folder)).filter(({ rule }) => recorded.includes(rule));
  expect(findings).not.toEqual([]);
  expect(findings.filter(({ known }) => !known)).toEqual([]);
});
