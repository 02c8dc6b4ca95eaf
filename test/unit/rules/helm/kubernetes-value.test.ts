import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { application, unfetchedFindings, valuesFindings } from '../../../support/gitops';

const marked = async (values: string) =>
  (await unfetchedFindings(parse(values))).map(({ text, fixes }) => [text, ...fixes].join(' → '));

test.for([
  ['resources: {limit: {memory: 1Gi}}', 'limit → Change to limits'],
  ['a: {resources: {limits: {memroy: 1Gi}}}', 'memroy → Change to memory'],
  ['resources: {limits: {memory: 512MB}}', '512MB → Change to 512Mi'],
  ['resources: {limits: {memory: 512m}}', '512m → Change to 512Mi'],
  ['resources: {requests: {cpu: 100Mi}}', '100Mi → Change to 100m'],
  ['resources: {requests: {cpu: 1, limits: {cpu: 2}}}', 'limits'],
  ['resources: {requests: {memory: 1Gi}, limits: {memory: 512Mi}}', '1Gi'],
  ['{resources: null, limits: {cpu: 1}}', 'limits'],
  ['securityContext: {capabilities: null, drop: [ALL]}', 'drop'],
  ['securityContext: {runAsUser: 1, resources: {}}', 'resources'],
  ['{podSecurityContext: {}, securityContext: {privileged: false, fsGroup: 1}}', 'fsGroup'],
  ['containerSecurityContext: {fsGroup: 1}', 'fsGroup'],
  ['containers: {app: {securityContext: {fsGroup: 1}}}', 'fsGroup'],
  ['podSecurityContext: {allowPrivilegeEscalation: false}', 'allowPrivilegeEscalation'],
  ['tolerations: [{key: a, effect: NoShedule}]', 'NoShedule → Change to NoSchedule'],
  ['env: [{name: A, valueFrom: {secretKeyRef: {name: null, key: a}}}]', 'name'],
  ['env: {A: {valueFrom: {secretKeyref: {name: a, key: a}}}}', 'secretKeyref → Change to secretKeyRef'],
  ['livenessProbe: {initialDelaySecond: 1}', 'initialDelaySecond → Change to initialDelaySeconds'],
  ['persistence: {size: 10GB}', '10GB → Change to 10Gi'],
  ['persistence: {accessModes: [ReadWriteOnly, ReadwriteOnce]}', 'ReadwriteOnce → Change to ReadWriteOnce'],
  ['image: {tag: 1.0 beta}', '1.0 beta'],
  [`image: {tag: "@sha256:${'a'.repeat(64)}"}`, `"@sha256:${'a'.repeat(64)}"`],
  ['image: {repository: "https://example.com/web"}', 'https://example.com/web'],
  ['image: {repository: "example.com/web:1", tag: v2}', 'example.com/web:1'],
  ['serviceMonitor: {interval: 30s, scrapeTimeout: 1m}', '1m'],
  ['cronjob: {schedule: 0 /4 * * *}', '0 /4 * * *'],
  ['nodeSelector: {kuberentes.io/hostname: a}', 'kuberentes.io/hostname → Change to kubernetes.io/hostname'],
  ['{image: {repository: web}, tag: v1}', 'tag'],
  ['{image: null, repository: web}', 'repository'],
  ['persistance: {enabled: true}', 'persistance → Change to persistence'],
])('%s', async ([values, expected]) => {
  expect(await marked(values)).toEqual([expected]);
});

test("a chart's own keys and spellings, and what is filled in later, are left alone", async () => {
  const values = `
    resources: {cpu: 1, limits: {memory: "\${MEMORY}", nvidia.com/gpu: 1}, requests: {memory: 512}}
    web: {securityContext: {readOnlyRootFilesystem: true, privileged: false, fsGroup: 1, env: false}}
    rbac: {resources: [pods]}
    securityContext: {enabled: true, fsGroup: 1, privileged: false}
    livenessProbe: {enabled: true, path: /, httpGet: {scheme: http}}
    extraVolumes: [{name: a, mountPath: /a, secretName: a}]
    env: [{name: A, secretKeyRef: {name: a, key: a}}]
    image: {repository: "localhost:5000/web", tag: "sha256:abc"}
    cache: {size: 10GB}
    toleration: []
    replica: 1
    service_account: a
    serviceMonitor: {interval: 1m, scrapeTimeout: 60s}`;
  expect(await marked(values)).toEqual([]);
});

test("a finding says that the chart is not downloaded, and its fix is made in the Application's string", async () => {
  const helm = { values: 'image:\n  pullPolicy: always\n' };
  const found = await valuesFindings({
    'app.yaml': application('web', { repoURL: 'https://charts.example', chart: 'web', helm }),
  });
  expect(found).toMatchObject([{ rule: 'helm/kubernetes-value', severity: 'warning', text: 'always' }]);
  expect(found[0].message).toContain('The chart web is not downloaded');
  expect(found[0].fixed[0]['app.yaml']).toContain('pullPolicy: Always');
});

test('of a chart in the files, only the values of a dependency that is missing are judged', async () => {
  const found = await valuesFindings({
    'web/Chart.yaml':
      'apiVersion: v2\nname: web\nversion: 1.0.0\ndependencies: [{name: db, version: 1.0.0, repository: "https://charts.example"}]\n',
    'web/values.yaml': 'persistence: {size: 1GB}\ndb:\n  persistence: {size: 2GB}\n',
  });
  expect(found.filter(({ rule }) => rule === 'helm/kubernetes-value').map(({ text }) => text)).toEqual(['2GB']);
});

test("a HelmRelease's own field among its values", async () => {
  const found = await unfetchedFindings({ valuesFrom: [{ kind: 'Secret', name: 'a' }], install: { crds: true } });
  expect(found).toMatchObject([{ rule: 'gitops/misplaced-field', text: 'valuesFrom' }]);
});
