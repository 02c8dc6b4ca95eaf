import { expect, test } from 'vitest';
import { configMap, DEPLOYMENT, pod } from '../../../support/api-objects';
import { analyse, testRule } from '../../../support/fixture';

const { check, fix } = testRule('api/unknown-field');

test.each(['imagePullpolicy', 'imagePulPolicy', 'image_pull_policy'])('respells %s', (key) => {
  const before = pod(`      ⟦${key}⟧: Always # fresh\n`);
  expect(check(before)[0].message).toContain(`unknown field "spec.containers[0].${key}"`);
  expect(fix(before, 'Rename', pod('      imagePullPolicy: Always # fresh\n')).safe).toBe(true);
});

test('moves a key up, down and sideways', () => {
  expect(fix(pod('      hostname: a\n'), 'Move it to spec', `${pod()}  hostname: a\n`).safe).toBe(true);
  fix(pod('', '  workingDir: /a\n'), 'spec.containers[0]', pod('      workingDir: /a\n'));
  fix(
    pod('      limits:\n        cpu: 1\n'),
    'resources',
    pod('      resources:\n        limits:\n          cpu: 1\n'),
  );
  fix(pod().replace('spec:', '  hostname: a\nspec:'), 'Move it to spec', `${pod()}  hostname: a\n`);
});

test('a move is not safe if it loses a comment, or has two places to go', () => {
  expect(check(pod('      ⟦hostname⟧: a # why\n'))[0].fixes[0].safe).toBe(false);
  const [{ fixes }] = check(pod('    - name: b\n      image: b\n', '  ⟦workingDir⟧: /a\n'));
  expect(fixes.map(({ safe }) => safe)).toEqual([false, false]);
});

test('a field of another version', () => {
  const [{ message }] = check(pod('', '  ⟦hostnameOverride⟧: a\n'), { version: '1.31' });
  expect(message).toContain('exists from 1.34, and not in Kubernetes 1.31.');
  const newest = pod('', '  schedulingGroup:\n    podGroupName: a\n');
  check(newest);
  check(newest.replace('schedulingGroup', '⟦$&⟧'), { version: '1.34' });
});

test('a key that holds anchors, a key with no value, and the items of a typed list', () => {
  expect(check(configMap('⟦x-common⟧: &common\n  a: b\ndata: *common\n'))[0].message).toContain('anchors');
  expect(check(configMap('⟦extra⟧:\n'))[0].severity).toBe('warning');
  check('apiVersion: v1\nkind: ConfigMapList\nitems:\n  - metadata:\n      name: a\n    ⟦date⟧: {}\n');
});

test.each([
  ['a SOPS file', configMap('sops:\n  mac: ENC[AES256_GCM,data:a]\n')],
  ['local configuration', configMap('  annotations:\n    config.kubernetes.io/local-config: "true"\nextra: 1\n')],
  ['directives', pod('      $patch: delete\n', '  $setElementOrder/containers:\n    - name: web\n')],
  ['a key that a template writes', configMap('{{ .Values.key }}: a\n')],
  ['a Kyverno pattern', pod('      (ports): a\n')],
])('is quiet about %s', (_, text) => void check(text));

test('a key is not sent to another kind of volume', () => {
  const volumes =
    '  volumes:\n    - name: data\n      nfs:\n        server: nas\n        path: /a\n        ⟦pool⟧: a\n';
  expect(check(pod('', volumes), { version: '1.34' })[0].fixes.map(({ title }) => title)).toEqual(['Remove "pool"']);
});

test('a patch gets what is true of a part', () => {
  check({ 'main.yaml': DEPLOYMENT.replace(/spec:[^]*/, 'spec:\n  ⟦replica⟧: 2\n') }, { partial: ['main.yaml'] });
});

test('a released rule speaks for its own fault, and not for another', () => {
  const claim = (spec) =>
    `apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata:\n  name: a\nspec:\n  resources: {requests: {storage: 1Gi}}\n${spec}`;
  const errors = (text) => analyse(text, { version: '1.34' }).filter(({ severity }) => severity === 'error');
  expect(errors(claim('  accessModes: [ReadWriteOnce]\n  storageClass: a\n  extra: 1\n'))).toMatchObject([
    { rule: 'storage/misspelt-field' },
    { rule: 'api/unknown-field', text: 'extra' },
  ]);
  expect(errors(claim('  accesModes: [ReadWriteOnce]\n'))).toMatchObject([
    { rule: 'storage/invalid', fixes: [{ title: 'Rename to accessModes' }] },
  ]);
});

const NEWER = pod('', '  volumes:\n    - name: scratch\n      emptyDir:\n        ⟦mode⟧: 0700\n');

test.each([
  [undefined, 'warning', 'set kubernetesVersion'],
  ['1.37', 'info', 'kubectl explain'],
])('with the target %s, a field that may be newer than the schemas is a %s', (version, severity, advice) => {
  const [finding] = check(NEWER, { version });
  expect(finding).toMatchObject({ severity, fixes: [], message: expect.stringContaining(advice) });
  expect(finding.message).not.toContain('refuses');
});

test('with a target that has a schema, the verdict is exact', () => {
  expect(check(NEWER, { version: '1.36' })).toMatchObject([{ severity: 'error' }]);
});

test.each([
  ['a near miss', pod('      ⟦imagePulPolicy⟧: Always\n')],
  ['a field of another level', pod('      ⟦hostname⟧: a\n')],
  ['a field that is set further up', pod('      ⟦kind⟧: a\n')],
  ['a field of a like kind', pod('', '  ⟦replicas⟧: 2\n')],
  ['an amount with no requests or limits', pod('      resources:\n        ⟦cpu⟧: 1\n')],
  ['a name that no field could have', pod('      ⟦log_level⟧: debug\n')],
  ['a key in metadata', configMap('  ⟦owner⟧: a\n')],
])('%s is an error, or a warning if the target is newer than the schemas', (_, text) => {
  expect(check(text)).toMatchObject([{ severity: 'error' }]);
  const [finding] = check(text, { version: '1.37' });
  expect(finding).toMatchObject({ severity: 'warning', message: expect.not.stringContaining('refuses') });
  expect(finding.fixes.filter(({ safe }) => safe)).toEqual([]);
});

test('a field that may be newer hides no missing field, and may be the one choice that its map needs', () => {
  const errors = (text) => analyse(text, { version: '1.37' }).filter(({ severity }) => severity === 'error');
  expect(errors(pod().replace('image:', 'picture:'))).toMatchObject([{ rule: 'api/missing-field' }]);
  expect(errors(pod('      livenessProbe:\n        webSocket: {}\n'))).toEqual([]);
});

test.each([
  ['Alwyas', 'warning'],
  ['OnDemand', 'info'],
])('with a target that is newer than the schemas, the choice %s is a %s', (choice, severity) => {
  const findings = analyse(pod(`      imagePullPolicy: ${choice}\n`), { version: '1.37' });
  expect(findings).toMatchObject([
    { rule: 'api/invalid-value', severity, message: expect.not.stringContaining('refuses') },
  ]);
});
