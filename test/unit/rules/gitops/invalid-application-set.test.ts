import { expect, test } from 'vitest';
import { applicationSet, configMap, expectCured, gitopsFindings, saying, URL } from '../../../support/gitops';
import { FUNCTIONS, Untold } from '../../../../server/src/render/gitops/argo/go-functions';

const list = (...elements) => ({ list: { elements } });
const generating = (generator, spec = {}, name = spec.goTemplate ? '{{ .id }}' : '{{id}}') => ({
  'apps/web/a.yaml': configMap('a'),
  'root.yaml': applicationSet('all', {
    ...spec,
    generators: [generator],
    template: {
      metadata: { name },
      spec: { source: { repoURL: URL, path: 'apps/web' }, destination: { namespace: 'shop' } },
    },
  }),
});
const [ONE, GO] = [list({ id: 'a' }), { goTemplate: true }];

test('a number in a list needs quotes, or goTemplate', async () => {
  const numbered = list({ id: 'a', replicas: 3 });
  await expectCured(generating(numbered), { rule: 'gitops/invalid-application-set', text: '3' });
  expect(await gitopsFindings(generating(numbered, GO))).toEqual([]);
});

test.each([
  ['exactly two', { matrix: { generators: [ONE] } }],
  ['found duplicate key', { matrix: { generators: [ONE, list({ id: 'b' })] } }],
  ['needs mergeKeys', { merge: { generators: [ONE, ONE] } }],
  ['not unique', { merge: { mergeKeys: ['id'], generators: [ONE, list({ id: 'a' }, { id: 'a' })] } }],
  ['no entry for key "b"', ONE, { ...GO, goTemplateOptions: ['missingkey=error'] }, 'a{{ if .b }}b{{ end }}'],
  ['not a YAML map', ONE, { ...GO, templatePatch: 'spec: [{{ .id }}' }],
  ['wrong type', ONE, { ...GO, templatePatch: 'spec: {syncPolicy: {automated: {prune: "true"}}}' }],
])('%s', async (words, ...args) =>
  expect(await gitopsFindings(generating(...args))).toMatchObject([
    { rule: 'gitops/invalid-application-set', message: saying(words) },
  ]),
);

test("a value of the wrong type is shown in the generator's file", async () => {
  const templatePatch = 'spec:\n  syncPolicy:\n    automated:\n      selfHeal: {{ .heals }}\n';
  const files = generating({ git: { repoURL: URL, files: [{ path: 'settings/*.yaml' }] } }, { ...GO, templatePatch });
  const found = (heals) => gitopsFindings({ ...files, 'settings/a.yaml': `id: a\nheals: ${heals}\n` });
  expect(await found('truee')).toMatchObject([{ file: 'settings/a.yaml', text: 'truee' }]);
  expect(await found('true')).toEqual([]);
});

test('a misspelt field in a templatePatch is found', () =>
  expectCured(generating(ONE, { ...GO, templatePatch: 'spec:\n  syncPolicy:\n    automated:\n      prun: true\n' }), {
    rule: 'gitops/misplaced-field',
    text: 'prun',
  }));

test('a simple regular expression is worked out, and another is not guessed at', () => {
  expect(FUNCTIONS.regexReplaceAll('-conf$', 'web-conf', '')).toBe('web');
  expect(FUNCTIONS.regexReplaceAll('^(\\w+)-(.+)', 'web-conf', '${2}.$1')).toBe('conf.web');
  expect(() => FUNCTIONS.regexReplaceAll('(a+)+$', 'aab', '')).toThrow(Untold);
});
