import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { loggable, withoutSecrets } from '../../server/src/secrets/in-file';
import { withSecretsHidden } from '../../server/src/secrets/in-output';

const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\ndata:\n  pin: Zq7a\n';

test("a rule's error on a Secret is logged without its words", () => {
  const thrown = new SyntaxError('"Zq7a" is not valid JSON');
  const logged = loggable(thrown, SECRET);
  expect(`${logged} ${logged.stack}`).toMatch(/^SyntaxError: \(hidden\) (?![^]*Zq7a)[^]*secrets\.test/);
  expect(loggable(thrown, 'kind: Pod\n')).toBe(thrown);
});

test('a rendered Secret keeps its keys and its places', () => {
  const other = 'kind: ConfigMap\ndata:\n  size: big\n';
  expect(withoutSecrets(`${SECRET}---\n${other}`)).toBe(`${SECRET.replace('Zq7a', '••••')}---\n${other}`);
});

const PEM = '-----BEGIN EC PRIVATE KEY-----\nZq7a\n-----END EC PRIVATE KEY-----\n';

test.each([
  ['a private key', { tls: { pem: PEM } }],
  ['one that is cut short', { tls: { pem: PEM.split('-----END')[0] } }],
  ['one in base64', { tls: { pem: btoa(PEM) } }],
  [
    'short names',
    { smtp: { pass: 'Zq7a' }, dbPwd: 'Zq7b', db: { dsn: 'Zq7c' }, secretKey: 'Zq7d', tls: { key: 'Zq7e' } },
  ],
  ['a map of secrets', { credentials: { cloud: 'Zq7a' }, env: [{ name: 'APP_SECRET', value: 'Zq7b' }] }],
])("%s in a chart's values is hidden in output, and names are not", (_, secrets) => {
  const open = { existingSecret: 'login', tolerations: [{ key: 'gpu', operator: 'Exists' }] };
  const values = { ...secrets, ...open };
  const printed = (given) => withSecretsHidden(stringify({ spec: { values: given } }), [], () => false);
  for (const text of [printed(values), printed(stringify(values))]) expect(text).not.toMatch(/Zq7|LS0t/);
  expect(parse(printed(values)).spec.values).toMatchObject(open);
});

test('output keeps the punctuation around what is hidden', () => {
  const copy = `kind: Secret\nmetadata:\n  annotations:\n    copy: '{"a":"Zq7a"}'\n`;
  const printed = (text) => parse(withSecretsHidden(text, [], () => false));
  expect(printed(copy).metadata.annotations).toEqual({ copy: '(hidden)' });
  expect(printed('a: {smtp: {pass: Zq7a}}\nb: {privateKey: {algorithm: Zq7b}}\n')).toEqual({
    a: { smtp: { pass: '(hidden)' } },
    b: { privateKey: { algorithm: '(hidden)' } },
  });
});
