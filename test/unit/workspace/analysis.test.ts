import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Analysis } from '../../../server/src/analysis/analysis';
import { project } from '../../support/project';

const QUIET = { show() {}, clear() {}, note() {}, fail: expect.unreachable };
const configMap = (name, field) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${field}: {}\n`;

test('two analyses of one path keep their own text, settings and objects', async () => {
  const path = join(project({ 'map.yaml': configMap('shared', 'data') }), 'map.yaml');
  const [first, second] = [
    ['1.33', configMap('first', 'dta')],
    ['1.34', configMap('second', 'data')],
  ].map(([kubernetesVersion, text]) => {
    const analysis = new Analysis({ kubernetesVersion, onRuleError: expect.unreachable });
    return { analysis, batch: analysis.batch([path, '-'], QUIET, async () => Buffer.from(text)) };
  });
  await Promise.all([first.batch.load(), second.batch.load()]);
  await Promise.all([first.batch.render(), second.batch.render()]);
  const checked = await Promise.all([first, second].map(({ batch }) => batch.check({ baseline: false })));

  expect(checked.map(({ results }) => results.map(({ rule }) => rule.id))).toEqual([['api/unknown-field'], []]);
  expect(checked.map(({ coverage }) => coverage.kubernetesVersions)).toEqual([['1.33'], ['1.34']]);
  const names = ({ analysis }) =>
    analysis.cluster
      .objects()
      .map(({ name }) => name)
      .sort();
  expect([first, second].map(names)).toEqual([
    ['first', 'shared'],
    ['second', 'shared'],
  ]);
});
