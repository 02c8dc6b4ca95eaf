import { describe, expect, test } from 'vitest';
import { fixAll } from '../../../server/src/analysis/fix-all';
import { withTrials } from '../../../server/src/analysis/trials';
import { FLAWED_DOCUMENT } from '../../../server/src/model/object';
import { difference } from '../../../server/src/syntax/text';
import { remove, renameKey, replaceText, set } from '../../../server/src/syntax/edit';
import { analyse, createWorkspace, fixEverything, uriOf } from '../../support/fixture';
import { hastyRule, offered } from '../../support/hasty-rule';
import { configMap, docs, object, pod } from '../../support/manifests';

const A = ['spec', 'a'];
const container = (...lines) => pod('containers:', '- name: a', '  image: b', ...lines.map((line) => `  ${line}`));

describe("a rule's word is not enough", () => {
  test.each([
    ['quoting a number', 'a: 80', set(A, '80')],
    ['quoting it as it is written', 'a: 1.10', set(A, '1.10')],
    ['quoting brackets', 'a: [Kx7q2]', set(A, '[Kx7q2]')],
    ['unquoting a number', 'a: "80"', set(A, 80)],
    ['the case of a word', 'a: never', set(A, 'Never')],
    ['a respelt key', 'a: {b: c}', renameKey(A, 'aa')],
    ['a list around a value', 'a: x', set(A, ['x'])],
    ['a map out of its list', 'a: [{b: c}]', set(A, { b: 'c' })],
    ['names and values', 'a: {B: c d}', set(A, [{ name: 'B', value: 'c d' }])],
  ])('%s is proven', (_, line, edit) => {
    expect(offered(pod(line), edit).safe).toBe(true);
  });

  test.each([
    ['dropping brackets', 'a: [Kx7q2]', set(A, 'Kx7q2')],
    ['quoting what YAML made of it', 'a: 1.10', set(A, '1.1')],
    ['another word for true', 'a: yes', set(A, 'true')],
    ['an empty list for an empty map', 'a: {}', set(A, [])],
    ['a list around an empty map', 'a: {}', set(A, [{}])],
    ['an empty map for an empty list', 'a: []', set(A, {})],
    ['unquoting a file mode', 'defaultMode: "400"', set(['spec', 'defaultMode'], 400)],
    ['the case of a unit', 'a: 128m', set(A, '128M')],
    ['the case of free text', 'value: abc', set(['spec', 'value'], 'ABC')],
    ['splitting a command', 'command: ls -l', set(['spec', 'command'], ['ls', '-l'])],
    ['a value that becomes null', 'a: x', set(A, null)],
    ['a value that becomes a key', 'a: x y', set(A, { x: 'y' })],
    ['a removal', 'a: x', remove(A)],
    ['an addition', 'a: x', set(['spec', 'b'], 'y')],
    ['a new parent', 'a: {b: c}', set(A, { d: { b: 'c' } })],
  ])('%s is offered, and not safe', (_, line, edit) => {
    expect(offered(pod(line), edit).safe).toBe(false);
  });

  test('two right answers are none', () => {
    const rule = hastyRule(({ data }) => ('a' in data.spec ? ['b', 'c'].map((key) => [renameKey(A, key)]) : []));
    expect(analyse(pod('a: x'), { rules: [rule] })[0].fixes).toMatchObject([{ safe: false }, { safe: false }]);
  });
});

describe('nor is that of the search for slips', () => {
  const secret = (line) =>
    object('v1', 'Secret', 'a', 'stringData:', '  note: for the old shop', `  ${line}`, '  user: b');
  function isSafe(typed, repaired) {
    const edit = difference(secret(typed), secret(repaired));
    const hasty = hastyRule(({ kind, piece }) =>
      kind === FLAWED_DOCUMENT && piece.text === secret(typed) ? [[replaceText(edit, edit.text)]] : [],
    );
    return analyse(secret(typed), { rules: [{ ...hasty, id: 'manifest/syntax' }] })[0].fixes[0].safe;
  }

  test.each([
    ['password:abc', 'password: abc', true],
    ['password=abc', 'password: abc', true],
    [' password: "abc"', 'password: "abc"', true],
    ['password: a: b', 'password: "a: b"', true],
    ['password: a: b', 'password: a:b', false],
    ['password: "abc', 'password: "abc"', false],
    ['password: “abc”', 'password: "abc"', false],
    ['password: [abc', 'password: abc', false],
    ['password:abc', 'password:', false],
    ['and its till', 'and: its till', false],
  ])('%j as %j', (typed, repaired, safe) => {
    expect(isSafe(typed, repaired)).toBe(safe);
  });
});

describe('a line that may have slid out of a block scalar is left alone', () => {
  test.each([
    ['the next line', configMap('a', 'app.yaml: |', '  host: db', 'port: 5432')],
    ['a later one', configMap('a', 'app.yaml: |', '  user: a', 'host: db', 'port: 5432')],
    ['one below an empty block', configMap('a', 'b:', '  app.yaml: |', 'host: db', 'port: 5432')],
    ['the key of a block', configMap('a', 'b: c').concat(' run.sh: |\n   if a; then\n    b\n')],
    ['a script', configMap('a', 'run.sh: |', '  set -e', 'TARGET=/backup')],
    ['an object', `${configMap('a', 'b.yaml: |', '  # An account')}${object('v1', 'ServiceAccount', 'b')}`],
  ])('%s', (_, text) => {
    expect(analyse(text).flatMap(({ fixes }) => fixes)).not.toEqual([]);
    expect(fixEverything(text)).toBe(text);
  });

  test('one above the block, or a field further down, is fixed', () => {
    const above = (port) => configMap('a', `port: ${port}`, 'run.sh: |', '  set -e');
    expect(fixEverything(above('80'))).toBe(above('"80"'));
    const below = (value) => container('args:', '- |', '  set -e', 'env:', '- name: A', `  value: ${value}`);
    expect(fixEverything(below('80'))).toBe(below('"80"'));
  });
});

describe('a fix leaves no new error', () => {
  test('one that uncovers an error is not safe, even if its rule is off', () => {
    const text = container('imagePullPolcy: Sometimes');
    expect(fixEverything(text)).toBe(text);
    expect(fixEverything({ 'main.yaml': text, '.leadline.yaml': 'rules: {api/invalid-value: off}\n' })).toBe(text);
  });

  test('unless a harmless fix mends that too', () => {
    expect(fixEverything(container('imagePullPolcy: always'))).toBe(container('imagePullPolicy: Always'));
  });

  test('an error that was there already does not stand in its way', () => {
    const text = (key) => container(`${key}: Always`, 'ports: [{containerPort: 70000}]');
    expect(fixEverything(text('imagePullPolcy'))).toBe(text('imagePullPolicy'));
  });

  test('each document of a long file is held to this', async () => {
    const pods = (key) =>
      docs(
        ...Array.from({ length: 130 }, (_, index) =>
          container(index % 10 ? `${key}: Always` : 'imagePullPolcy: Sometimes').replace('main', `p${index}`),
        ),
      );
    const workspace = createWorkspace(pods('imagePullPolcy'));
    const fixed = await withTrials(workspace, { mayRender: false }, (trials) => fixAll(trials, uriOf('main.yaml')));
    expect(fixed).toEqual({ text: pods('imagePullPolicy'), applied: 117 });
  });
});

test('a key stays where it is if its neighbour may have slid with it', () => {
  const text = pod(
    'containers:',
    '  - name: a',
    '    image: b',
    'imagePullPolicy: Always',
    'securityContext: {runAsUser: 1}',
  );
  expect(analyse(text)[0].fixes[0].safe).toBe(false);
  expect(analyse(text.replace(/ +securityContext.*\n/, ''))[0].fixes[0].safe).toBe(true);
});

test('a field that has slid into a map of strings is not put in quotes there', () => {
  const text = (key, value) => pod('nodeSelector:', '  disk: ssd', `  ${key}: ${value}`);
  expect(fixEverything(text('hostNetwork', 'true'))).toBe(text('hostNetwork', 'true'));
  expect(fixEverything(text('fast', 'true'))).toBe(text('fast', '"true"'));
});

test('.leadline.yaml is held to the same proof', () => {
  const fixed = (text) => fixEverything({ '.leadline.yaml': text }, '.leadline.yaml');
  expect(fixed('rules:\n  dns/options:off\nignore: [a]\n')).toBe('rules:\n  dns/options: off\nignore: [a]\n');
  const uncovering = 'rules:\n  dns/options:sometimes\nignore: [a]\n';
  expect(fixed(uncovering)).toBe(uncovering);
});

describe('template code', () => {
  test.each([
    ['writes the mask', 'a: {{ .Values.a }}', set(['spec', 'b'], '$(_____________')],
    ['removes a Go action', 'a: {{ .Values.a }}', remove(A)],
    ['replaces a Jinja action', 'a: "{{ a }}"', set(A, '{{ b }}')],
    ['removes a variable', 'a: ${A}', set(A, 'x')],
    ['drops a condition', 'a:\n    b: c\n    {% if d %}\n    e: f\n    {% endif %}\n    g: h', set(A, [{ b: 'c' }])],
  ])('a fix that %s is not offered', (_, line, edit) => {
    expect(offered(pod(line), edit)).toBeUndefined();
  });

  test('a key beside it may be respelt, and lines around it may not be moved unasked', () => {
    expect(offered(pod('a: {{ .Values.a }}'), renameKey(A, 'A'))).toMatchObject({ safe: true });
    const more = pod('a:', '  b: c', '  {{- include "more" . | nindent 4 }}');
    expect(offered(more, set(A, [{ b: 'c' }]))).toMatchObject({ safe: false });
  });

  test.each([
    ['a list', ['  volumeMounts:', '    {{- toYaml .Values.mounts | nindent 6 }}', '      subPath: a']],
    ['an item', ['  env:', '  - {name: A, value: b}', '  {{- include "more" . | nindent 4 }}', '    value: 1']],
    ['a map', ['  securityContext:', '{{ include "capabilities" . | indent 6 }}', '      drop: [ALL]']],
    ['a Jinja list', ['  ports:', '    {{ ports | to_nice_yaml | indent(6) }}', '      protocol: TCP']],
  ])('lines that may complete %s that an action writes get no finding', (_, lines) => {
    expect(analyse(pod('containers:', '- name: a', '  image: b', ...lines))).toEqual([]);
  });

  test.each([
    ['a condition', '{{- if .Values.a }}', '{{- end }}'],
    ['an action on their own level', '{{- include "more" . | nindent 4 }}', ''],
  ])('those below %s are still judged', (_, above, below) => {
    expect(analyse(container(above, 'imagePullPolcy: Always', below))).toMatchObject([{ rule: 'api/unknown-field' }]);
  });
});

test('a fix that only deletes comes last, wherever its rule puts it', () => {
  const text = pod('a: x', 'b: y');
  const line = { start: text.indexOf('  a: x'), end: text.indexOf('  b: y') };
  const fixes = [[remove(A)], [replaceText(line, '')], [renameKey(A, 'c')], [set(A, 'z')]];
  const [finding] = analyse(text, { rules: [hastyRule(() => fixes)] });
  const results = [pod('c: x', 'b: y'), pod('a: z', 'b: y'), pod('b: y'), pod('b: y')];
  expect(finding.fixes.map(({ apply }) => apply()['main.yaml'])).toEqual(results);
});
