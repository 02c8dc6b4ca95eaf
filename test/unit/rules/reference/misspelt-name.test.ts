import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { configMap, docs, object, pod } from '../../../support/manifests';

const { check, fix } = testRule('reference/misspelt-name');

const mounting = (source) => pod(`volumes: [{name: a, ${source}}]`);
const settings = configMap('settings', 'a: b');

test('corrects a near miss', () => {
  check(docs(mounting('configMap: {name: ⟦setings⟧}'), settings));
  fix(
    docs(pod('serviceAccountName: biulder'), object('v1', 'ServiceAccount', 'builder')),
    'Change',
    docs(pod('serviceAccountName: builder'), object('v1', 'ServiceAccount', 'builder')),
  );
});

test('is quiet for an absent name, an optional one, a sibling, another namespace and a Secret that is made for it', () => {
  check(docs(mounting('configMap: {name: other}'), settings));
  check(docs(mounting('configMap: {name: setings, optional: true}'), settings));
  check(docs(mounting('configMap: {name: settings-2}'), configMap('settings-1')));
  check(
    docs(
      mounting('configMap: {name: setings}').replace('main}', 'main, namespace: a}'),
      configMap('settings, namespace: b'),
    ),
  );
  check(
    docs(
      mounting('secret: {secretName: tokens}'),
      object('v1', 'Secret', 'token'),
      object('external-secrets.io/v1', 'ExternalSecret', 'tokens'),
    ),
  );
});
