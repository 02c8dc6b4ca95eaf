import { expect, test, vi } from 'vitest';
import { chartFile, valueFindings } from '../../../support/helm-values';

const HEAD = "Error: values don't meet the specifications of the schema(s) in the following chart(s):\n";
let count = 0;

/** Answers are kept by the texts, so each case has a schema of its own. */
const chart = (more) => ({
  'web/values.schema.json': JSON.stringify({ title: `case ${count++}` }),
  'web/values.yaml': 'token: ""\nsize: 0\nimage: {tag: v1}',
  'web/templates/app.yaml': '{{ .Values.image.tag }}',
  ...more,
});
const refused = (said, more, options = {}) =>
  valueFindings(chart(more), { runHelm: async () => ({ stderr: HEAD + said, stdout: '' }), ...options });

test('lands on the value, and quotes helm', async () => {
  expect(
    await refused("web:\n- at '/image/tag': got number, want string", { 'prod.yaml': 'image: {tag: 1.2}' }),
  ).toEqual([
    {
      rule: 'helm/values-schema',
      severity: 'error',
      file: 'prod.yaml',
      text: '1.2',
      message: 'The chart\'s schema refuses image.tag, so helm stops: "got number, want string".',
      fixes: {},
    },
  ]);
});

test.each([
  ["- at '/a/0': validation failed\n  - at '/a/0/b~1c': got number, want string", 'a: [{b/c: 7}]', 'prod.yaml 7'],
  [
    "- at '/a': 'anyOf' failed\n  - at '/a': got number, want string\n  - at '/a': got number, want null",
    'a: 7',
    'prod.yaml 7',
  ],
  [
    "- at '/a': 'oneOf' failed, none matched\n  - at '/a/type': value must be 'nfs'\n  - at '/a': additional properties 'b' not allowed",
    'a: {type: secret, b: 1}',
    'prod.yaml b',
  ],
  ["- at '/image': missing property 'name'", 'a: 1\nimage: {tag: v2}', 'prod.yaml image'],
  ["- at '/size': minimum: got 0, want 1", 'a: 1', 'web/values.yaml 0'],
  ['- a.0.b.c: Invalid type. Expected: string, given: integer', 'a: [{b.c: 7}]', 'prod.yaml 7'],
  ['- (root): Additional property b is not allowed', 'a: 1\nb: 2', 'prod.yaml b'],
])('places %j', async (said, values, place) => {
  const findings = await refused(`web:\n${said}`, { 'prod.yaml': values });
  expect(findings.map(({ file, text }) => `${file} ${text}`)).toEqual([place]);
});

test('a misspelt key that the schema refuses is one error, with the fix', async () => {
  const said = "web:\n- at '/image': additional properties 'tags' not allowed";
  expect(await refused(said, { 'prod.yaml': 'image: {tags: v2}' })).toMatchObject([
    { rule: 'helm/values-schema', text: 'tags', fixes: { 'Change to tag': 'image: {tag: v2}' } },
  ]);
});

test('a value that is wanted is no error in the defaults, nor in what may be one file of several', async () => {
  const said = "web:\n- at '': missing property 'host'\n- at '/token': minLength: got 0, want 1";
  const severities = async (...args) => (await refused(said, ...args)).map(({ severity }) => severity);
  expect(await severities({})).toEqual([]);
  expect(await severities({ 'prod.yaml': 'a: 1' }, { isGuessed: true })).toEqual(['info', 'info']);
  expect(await severities({ 'prod.yaml': 'a: 1' })).toEqual(['error', 'error']);
});

test('concludes nothing from a placeholder', async () => {
  expect(await refused("web:\n- at '/size': got string, want integer", { 'prod.yaml': 'size: ${SIZE}' })).toEqual([]);
});

test.each([
  ['a URL', { 'web/values.schema.json': '{"properties": {"a": {"$ref": "https://example.test/a.json"}}}' }],
  ['a file', { 'web/values.schema.json': '{"$ref": "other.json#/a"}' }],
  ['a draft of its own', { 'web/values.schema.json': '{"$schema": "https://example.test/draft"}' }],
  [
    'a URL in a subchart',
    {
      'web/charts/db/Chart.yaml': chartFile('db'),
      'web/charts/db/values.schema.json': '{"$ref": "https://example.test"}',
    },
  ],
  ['an archive that cannot be read', { 'web/charts/db-1.0.0.tgz': 'no archive' }],
])('does not run helm where there is %s', async (_, more) => {
  const runHelm = vi.fn();
  await valueFindings(chart(more), { runHelm });
  expect(runHelm).not.toHaveBeenCalled();
});

test('does not run helm again for a change in a template', async () => {
  const runHelm = vi.fn(async () => ({ text: '' }));
  const files = chart({});
  await valueFindings(files, { runHelm });
  await valueFindings({ ...files, 'web/templates/app.yaml': 'a: 1' }, { runHelm });
  expect(runHelm.mock.calls).toEqual([[['--skip-schema-validation=false']]]);
});
