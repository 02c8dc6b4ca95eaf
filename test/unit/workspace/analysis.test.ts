import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Analysis } from '../../../server/src/analysis/analysis';
import { EditorAnalysis } from '../../../server/src/analysis/editor-analysis';
import { applyEdits } from '../../../server/src/syntax/text';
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

  expect(checked.map(({ results }) => results.map(({ rule }) => rule))).toEqual([['api/unknown-field'], []]);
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

test('what an editor gets can be cloned, and the clone of a finding leads to its edits', async () => {
  const analysis = new EditorAnalysis({ onRuleError: expect.unreachable });
  const uri = 'untitled:map';
  const text = `${configMap('map', 'dta')}imutable: true\n`;
  analysis.texts.setBuffer(uri, { text, languageId: 'yaml' });
  const findings = analysis.checks.findings(uri);
  const options = { mayRender: false, signal: new AbortController().signal, onOutdated() {} };
  const [fixes, ofNone] = await analysis.repairs.withFixes(uri, options, (tried) =>
    Promise.all([tried.of(structuredClone(findings[1])), tried.of({ key: 'gone' })]),
  );
  expect(findings.map(({ rule }) => rule)).toEqual(['api/unknown-field', 'api/unknown-field']);
  expect(fixes[0]).toMatchObject(findings[1].fixes[0]);
  expect(applyEdits(text, fixes[0].edits)).toBe(text.replace('imutable', 'immutable'));
  expect(ofNone).toEqual([]);

  const addresses = [{ type: 'InternalIP', address: '127.0.0.1' }];
  const judged = analysis.judge([{ apiVersion: 'v1', kind: 'Node', metadata: { name: 'one' }, status: { addresses } }]);
  expect(judged[0].findings).not.toEqual([]);
  const answers = [
    ...[findings, fixes, judged, Analysis.rules, analysis.cluster.objects(), analysis.checks.coverageOf(uri, true)],
    analysis.repairs.configurationOffers(uri, findings),
    analysis.findDeclarations([{ candidates: [{ kind: 'ConfigMap', name: 'map' }] }]),
    analysis.assistance.hover(uri, text.indexOf('ConfigMap'), { withSchemas: true, describe: () => 'A map.' }),
    analysis.assistance.completions(uri, text.length, { withSchemas: true }),
    analysis.navigation.symbols('map'),
  ];
  expect(structuredClone(answers)).toEqual(answers);
});
