import { expect, test } from 'vitest';
import { applicationSet, configMap, expectCured, gitopsFindings, URL } from '../../../support/gitops';

const list = (...names) => ({ list: { elements: names.map((env) => ({ env })) } });
const merging = (...generators) => ({
  'web/a.yaml': configMap('a'),
  'root.yaml': applicationSet('all', {
    generators: [{ merge: { mergeKeys: ['env'], generators } }],
    template: {
      metadata: { name: 'web-{{env}}' },
      spec: { source: { repoURL: URL, path: 'web' }, destination: { namespace: 'shop' } },
    },
  }),
});

test('an override whose key no element has is reported', () =>
  expectCured(merging(list('dev', 'prod'), list('prdo')), { rule: 'gitops/unmatched-override', text: 'prdo' }));

test('a selector may leave its element out on purpose', async () => {
  const selected = { ...list('dev', 'prod'), selector: { matchLabels: { env: 'dev' } } };
  expect(await gitopsFindings(merging(selected, list('prod')))).toEqual([]);
});
