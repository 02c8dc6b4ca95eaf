import { expect, test } from 'vitest';
import { analyse } from '../../../support/fixture';
import { applicationSet, triedFindings } from '../../../support/gitops';
import { docs, object } from '../../../support/manifests';

const list = (key, length) => ({ list: { elements: Array.from({ length }, (_, index) => ({ [key]: `${index}` })) } });

test.each([
  ['a list of 500', list('a', 500), 0],
  ['a list of 501', list('a', 501), 1],
  ['a matrix of 30 by 20', { matrix: { generators: [list('a', 30), list('b', 20)] } }, 1],
])('an ApplicationSet with %s says if it is cut short', async (_, generator, count) => {
  const source = { repoURL: 'https://git.example/team/other.git', path: 'app' };
  const template = { metadata: { name: generator.matrix ? 'a{{a}}-{{b}}' : 'a{{a}}' }, spec: { source } };
  const found = await triedFindings({ 'set.yaml': applicationSet('all', { generators: [generator], template }) });
  const said = { rule: 'manifest/render', text: 'all', message: expect.stringContaining('first 500 Applications') };
  expect(found).toMatchObject(Array(count).fill(said));
});

test('CEL rules that take too long are said to be left out', () => {
  const rule = 'self.all(a, self.all(b, a + b >= 0))';
  const numbers = `{type: array, items: {type: integer}, x-kubernetes-validations: [{rule: "${rule}"}]}`;
  const definition = object(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    'widgets.example.com',
    'spec:',
    '  group: example.com',
    '  scope: Namespaced',
    '  names: {kind: Widget, plural: widgets}',
    `  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {numbers: ${numbers}}}}}]`,
  );
  const limitsFor = (length) =>
    analyse(docs(definition, object('example.com/v1', 'Widget', 'a', `numbers: [${Array(length).fill(1)}]`))).filter(
      (found) => found.rule === 'manifest/limit',
    );
  expect(limitsFor(10)).toEqual([]);
  expect(limitsFor(1000)).toMatchObject([{ severity: 'info', text: 'Widget' }]);
});
