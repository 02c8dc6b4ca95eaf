import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { object } from '../../../support/manifests';

const { check, fix } = testRule('gitops/misplaced-field');
const app = (spec) => object('argoproj.io/v1alpha1', 'Application', 'web', `spec: {${spec}}`);
const release = (spec) => object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'web', `spec: {${spec}}`);

test('a field one level too deep or too shallow', () => {
  check(app('syncPolicy: {automated: {prune: true, ⟦syncOptions⟧: [A=b]}}'));
  fix(
    app('syncPolicy: {prune: true, automated: {selfHeal: true}}'),
    'Move',
    app('syncPolicy: {automated: {selfHeal: true, prune: true}}'),
  );
  check(release('chart: {spec: {chart: web, ⟦values⟧: {a: 1}}}'));
  check(release('chart: {spec: {chart: web}}, values: {a: 1}'));
});

test('a misspelt field', () => {
  fix(app('source: {repoUrl: a}'), 'Rename', app('source: {repoURL: a}'));
});

test("Argo CD's helm.version and helm.values are not what they seem", () => {
  expect(check(app('source: {chart: web, ⟦version⟧: 1.2.0}'))[0].message).toContain('targetRevision');
  expect(check(app('source: {chart: web, ⟦values⟧: {a: 1}}'))[0].message).toContain('spec.source.helm.valuesObject');
});

test("an ApplicationSet's template", () => {
  check(
    object(
      'argoproj.io/v1alpha1',
      'ApplicationSet',
      'web',
      'spec: {template: {spec: {source: {path: a}, ⟦helm⟧: {}}}}',
    ),
  );
});

test('a field that it cannot place may be a new one, and one that is set already is not overwritten', () => {
  check(app('source: {path: a, novelty: true}'));
  expect(check(app('syncPolicy: {⟦prune⟧: true, automated: {prune: false}}'))[0].fixes).toEqual([]);
});

test("a chart's values beside values", () => {
  fix(release('values: {a: 1}, persistence: {b: 2}'), 'Move', release('values: {a: 1, persistence: {b: 2}}'));
  check(release('values: null, ⟦operator⟧: {b: 2}'));
});
