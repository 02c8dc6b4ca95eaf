// With the real helm.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chartFile } from '../support/helm-values';
import { pod } from '../support/manifests';
import { brief, checkJson, project, run } from '../support/project';

const schema = (properties, more = {}) => JSON.stringify({ type: 'object', properties, ...more });
const CHART = {
  'web/Chart.yaml': chartFile('web', 'dependencies: [{name: postgres, version: 1.0.0, alias: db}]'),
  'web/values.yaml': 'policy: Default\nsize: 1',
  'web/values.schema.json': schema({ size: { type: 'integer' } }, { required: ['host'] }),
  'web/templates/app.yaml': pod('dnsPolicy: {{ .Values.policy }}'),
  'web/charts/postgres/Chart.yaml': chartFile('postgres'),
  'web/charts/postgres/values.schema.json': schema({ ports: { items: { type: 'integer' } } }),
  'web/charts/postgres/templates/notes.yaml': '# {{ .Values.database }}',
};
const withValues = (values) =>
  project({ ...CHART, 'prod.yaml': values, '.leadline.yaml': 'helm:\n- {chart: web, values: [prod.yaml]}' });
const FAULTY = 'host: a\nsize: large\npolicy: none\ndb:\n  ports:\n    - 1\n    - two\n  databse: shop';
const FOUND = [
  'prod.yaml:2 helm/values-schema',
  'prod.yaml:3 dns/invalid-pod-config',
  'prod.yaml:7 helm/values-schema',
  'prod.yaml:8 helm/unread-value',
];

test('the values are checked, and so is the output', async () => {
  expect(brief(await checkJson(withValues(FAULTY)))).toEqual(FOUND);
});

test('with a subchart that helm has packed', async () => {
  const folder = withValues(FAULTY);
  await run('helm', ['package', 'postgres'], { cwd: join(folder, 'web/charts') });
  rmSync(join(folder, 'web/charts/postgres'), { recursive: true });
  expect(brief(await checkJson(folder))).toEqual(FOUND);
});

test('a required value is missed only by a release that has values', async () => {
  expect(await checkJson(project(CHART))).toEqual([]);
  expect(brief(await checkJson(withValues('size: 2')))).toEqual(['prod.yaml:1 helm/values-schema']);
  expect(await checkJson(withValues('host: a'))).toEqual([]);
});

test('an image that a blank default leaves malformed is an info, and one that a value does is a warning', async () => {
  const severities = async (values) => {
    const findings = await checkJson(
      project({
        'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
        'values.yaml': values,
        'templates/pod.yaml':
          'apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec:\n  containers:\n    - name: a\n      image: "web:{{ .Values.tag }}"\n',
      }),
    );
    return findings.filter(({ rule }) => rule === 'container/image').map(({ severity }) => severity);
  };
  expect(await severities('tag: ""\n')).toEqual(['info']);
  expect(await severities('{}\n')).toEqual(['info']);
  expect(await severities('tag: 1.0+build\n')).toEqual(['warning']);
});
