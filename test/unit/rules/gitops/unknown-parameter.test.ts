import { expect, test } from 'vitest';
import { applicationSet, configMap, expectCured, gitopsFindings, saying, URL } from '../../../support/gitops';

const LIST = { list: { elements: [{ stage: 'prod' }] } };
const FOLDERS = { git: { repoURL: URL, directories: [{ path: 'apps/*' }] } };
const filling = (namespace, goTemplate, generator = LIST, source = {}) => ({
  'apps/web/a.yaml': configMap('a'),
  'root.yaml': applicationSet('all', {
    goTemplate,
    generators: [generator],
    template: {
      metadata: { name: 'web' },
      spec: { source: { repoURL: URL, path: 'apps/web', ...source }, destination: { namespace } },
    },
  }),
});

test.each([
  ['{{stgae}}', false, LIST, 'stage', 'stays as it is written'],
  ['{{ .stgae | lower }}', true, LIST, '.stage', '<no value>'],
  ['{{ .stage }}', false, LIST, 'stage', 'without goTemplate'],
  ['{{ stage }}', true, LIST, '.stage', 'function not defined'],
  ['{{ .path }}', true, FOLDERS, '.path.path', 'a whole map'],
  ['{{path.basenmae}}', false, FOLDERS, 'path.basename', 'No generator'],
  ['{{nameNormalised}}', false, { clusters: {} }, 'nameNormalized', 'No generator'],
])('%s (goTemplate: %s)', (placeholder, goTemplate, generator, meant, words) =>
  expectCured(filling(placeholder, goTemplate, generator), {
    rule: 'gitops/unknown-parameter',
    message: saying(words),
    fixes: [`Change to ${meant}`],
  }),
);

test('a name that is like none, and a slip in one element', async () => {
  expect(await gitopsFindings(filling('{{team}}', false))).toMatchObject([
    { message: saying('The parameters are stage.') },
  ]);
  const files = filling('shop', false, { list: { elements: [{ stage: 'dev' }, { stgae: 'prod' }] } });
  files['root.yaml'] = files['root.yaml'].replace('name: web', 'name: web-{{stage}}');
  await expectCured(files, { text: 'stgae', related: ['root.yaml stage'] });
});

test.each([
  ['{{ .team | default "shop" }}', true, LIST],
  ['{{ if .team }}{{ .team }}{{ else }}shop{{ end }}', true, LIST],
  ['{{metadata.labels.team}}', false, { clusters: {} }],
  ['shop', false, LIST, { chart: 'web', helm: { values: 'legend: "{{instance}} {{ .Release.Name }}"' } }],
])('%s may be meant', async (...args) => expect(await gitopsFindings(filling(...args))).toEqual([]));
