import { expect, test } from 'vitest';
import { DEPLOYMENT, NO_SELECTOR } from '../../../support/api-objects';
import { testRule } from '../../../support/fixture';

const { check } = testRule('api/missing-field');
const NO_IMAGE = DEPLOYMENT.replace(/ +image.*\n/, '');

test("a missing field is shown on its parent's key", () => {
  const [{ message, fixes }] = check(NO_SELECTOR.replace('spec', '⟦spec⟧'));
  expect(message).toContain('spec.selector: Required value');
  expect(fixes[0].apply()['main.yaml']).toContain('  selector:\n    matchLabels:\n      app: web\n');
  check(NO_IMAGE.replace('- name: web', '- ⟦name: web⟧'));
});

test.each(['os-patch-agent.yaml', 'patches/web.yaml', 'webPatch.yaml', 'saml-assertion.yaml', '01-assert.yaml'])(
  'the name %s excuses nothing',
  (name) => {
    check({ [name]: NO_SELECTOR.replace('spec', '⟦spec⟧') });
  },
);

test('a very sparse object is read as a patch, and that is said', () => {
  const sparse = (spec) => DEPLOYMENT.replace(/spec:[^]*/, `${spec}:\n  replicas: 3\n`);
  expect(check(sparse('⟦spec⟧'))).toMatchObject([
    { severity: 'info', message: expect.stringContaining('spec.selector') },
  ]);
});

test('a misspelt key is one fault', () => {
  check(DEPLOYMENT.replace('selector', 'selecter'), { also: ['api/unknown-field'] });
});
