import { expect, test } from 'vitest';
import { RULES } from '../../../server/src/rules/all';
import { applyEdits } from '../../../server/src/syntax/text';
import { configurationCompletions } from '../../../server/src/ide/configuration-completion';
import { meantRule } from '../../../server/src/config/configuration-file';

const RULE = 'dns/host-network';
const offered = (marked) => configurationCompletions(marked.replace('|', ''), marked.indexOf('|'));
const labels = (marked) => offered(marked).map(({ label }) => label);

test.each([
  ['# ours\n|', 'rules', '# ours\nrules:\n  '],
  ['rules: {}\nign|\nhelm: []', 'ignore', 'rules: {}\nignore:\n  - \nhelm: []'],
  ['# ours\ncr|', 'crds', '# ours\ncrds:\n  - '],
  ['ru|ls:\n', 'rules', 'rules:\n'],
  ['rules:\n  |', RULE, `rules:\n  ${RULE}: `],
  ['rules:\n# note\n  dns/ho|\n  a/b: off', RULE, `rules:\n# note\n  ${RULE}: \n  a/b: off`],
  ['rules:\n  dns/ho|st: info', RULE, `rules:\n  ${RULE}: info`],
  ['rules:\n  "dns|": info', RULE, `rules:\n  "${RULE}": info`],
  ['rules: { a/b: off, dn| }', RULE, `rules: { a/b: off, ${RULE}:  }`],
  [`rules:\n  ${RULE}:|`, 'off', `rules:\n  ${RULE}: off`],
  [`rules:\n  ${RULE}: 'w|' # why`, 'warning', `rules:\n  ${RULE}: 'warning' # why`],
  [`rules: { ${RULE}: e| }`, 'error', `rules: { ${RULE}: error }`],
  ['helm:\n  - ch|', 'chart', 'helm:\n  - chart: '],
  ['helm:\n- parameters:\n    a: b\n  v|', 'values', 'helm:\n- parameters:\n    a: b\n  values: '],
  ['helm:\n- chart: a\n  p|', 'parameters', 'helm:\n- chart: a\n  parameters: '],
  ['helm:\n- chart: a\n  v|', 'values', 'helm:\n- chart: a\n  values: '],
])('%j completes to %s', (marked, label, expected) => {
  for (const form of [(text) => text, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    const { span, text } = offered(form(marked)).find((completion) => completion.label === label);
    expect(applyEdits(form(marked).replace('|', ''), [{ ...span, text }])).toBe(form(expected));
  }
});

test('what is already set is not offered again, unless it is commented out', () => {
  expect(labels('rules:\n# ignore:\n|')).toEqual([
    'ignore',
    'kubernetesVersion',
    'helm',
    'crds',
    'catalogs',
    'baseline',
  ]);
  const keys = labels(`rules:\n  ${RULE}: off\n  api/*: off\n  |`);
  expect(keys.filter((key) => !key.endsWith('/*'))).toEqual(RULES.map(({ id }) => id).filter((id) => id !== RULE));
  expect(keys).toContain('dns/*');
  expect(keys).not.toContain('api/*');
});

test.each([
  '# ru|',
  'rules:\n  # dns|',
  'rules: {}\nignore:\n  - |',
  'helm:\n  - chart: |',
  'helm:\n  - values: [a, |',
  'helm:\n  - chart: helm/shop\n    values:\n      - |',
])('%j is offered nothing', (marked) => {
  expect(labels(marked)).toEqual([]);
});

test.each(['dns/host-netwrok', 'DNS/hostNetwork', 'host-network', 'network/host-network', 'dn/host-netwrk'])(
  '%s is taken for a slip',
  (written) => expect(meantRule(written, RULES)).toBe(RULE),
);

test('a key is matched without its colon, so that typing the colon closes the list', () => {
  expect(offered('ignore|').find(({ label }) => label === 'ignore').filterText).toBe('ignore');
});

test.each(['helm:\n- chart: a\n  parameters:\n    a: b\n    |', 'helm:\n- chart: a\n  parameters: {a: b, |}'])(
  'the keys of an entry are not offered among its parameters: %j',
  (marked) => expect(labels(marked)).toEqual([]),
);
