import { expect, test } from 'vitest';
import { loggable, withoutSecrets } from '../../server/src/secrets/in-file';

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
