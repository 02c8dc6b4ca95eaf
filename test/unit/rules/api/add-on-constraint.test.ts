import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { object } from '../../../support/manifests';

const { check, fix } = testRule('api/add-on-constraint');
const of = (apiVersion, kind) => (spec) => object(apiVersion, kind, 'a', `spec: {${spec}}`);
const monitor = of('monitoring.coreos.com/v1', 'ServiceMonitor');
const rules = of('monitoring.coreos.com/v1', 'PrometheusRule');
const certificate = of('cert-manager.io/v1', 'Certificate');
const route = of('gateway.networking.k8s.io/v1', 'HTTPRoute');
const application = of('argoproj.io/v1alpha1', 'Application');
const secret = of('external-secrets.io/v1', 'ExternalSecret');
const backup = of('postgresql.cnpg.io/v1', 'ScheduledBackup');
const source = (kind) => of('source.toolkit.fluxcd.io/v1', kind);

test.each([
  monitor('endpoints: [{interval: 30s, scrapeTimeout: ⟦2m⟧}, {interval: 1m, scrapeTimeout: 60s}, {scrapeTimeout: 1h}]'),
  monitor('endpoints: [{interval: ⟦1min⟧}, {interval: "${EVERY}", scrapeTimeout: 1h}]'),
  rules('groups: [{name: a, rules: [⟦{alert: a}⟧, {record: a, expr: b}]}, {name: ⟦a⟧}]'),
  rules('groups: [{name: a, rules: [{⟦alert⟧: a, record: b, expr: c}]}]'),
  certificate('duration: ⟦90d⟧, renewBefore: 360h0m0s'),
  certificate('duration: 24h, renewBefore: ⟦24h⟧'),
  route('hostnames: [⟦"https://a.test"⟧, "*.a.test", "a.${DOMAIN}"]'),
  route('rules: [{backendRefs: [⟦{name: a}⟧, {name: a, port: 80}, {name: a, group: b.test, kind: B}]}]'),
  route(
    'rules: [⟦{matches: [{path: {value: /a}}]}⟧, {backendRefs: [{name: a, port: 80}]}, {matches: [{method: PUT}]}]',
  ),
  secret('target: {template: {type: kubernetes.io/basic-auth, data: ⟦{auth: a}⟧}}'),
  secret('target: {template: {type: kubernetes.io/basic-auth, data: {username: a}}}'),
  secret('target: {template: {type: kubernetes.io/tls, mergePolicy: Merge, data: {tls.crt: a}}}'),
  application('syncPolicy: {syncOptions: [⟦CreateNameSpace=true⟧, Validate=false, Novelty=true]}'),
  backup('schedule: ⟦"0 3 * * *"⟧'),
  of('k8up.io/v1', 'Schedule')('backup: {schedule: ⟦"0 0 0 * * *"⟧}, check: {schedule: "@daily-random"}'),
  of('velero.io/v1', 'Schedule')('schedule: "CRON_TZ=Europe/Oslo 0 3 * * *"'),
  of('velero.io/v1', 'Schedule')('schedule: ⟦"CRON_TZ=Europe/Oslo 0 3 * *"⟧'),
  of('longhorn.io/v1beta2', 'RecurringJob')('cron: ⟦"0 3 * *"⟧'),
  backup('schedule: "0 0 3 * * *"'),
  source('OCIRepository')('interval: ⟦1d⟧, url: ⟦"oci://a.test/b:1"⟧'),
  source('OCIRepository')('interval: 1h, url: "oci://a.test:5000/b"'),
])('%s', (text) => void check(text));

test('a patch may leave out what is required', () => {
  check(route('rules: [{backendRefs: [{name: a}]}]'), { partial: ['main.yaml'] });
});

test.each([
  [certificate, 'duration', '90d', '2160h'],
  [certificate, 'duration', '1w1d2h30m', '194h30m'],
  [backup, 'schedule', '"0 3 * * *"', '"0 0 3 * * *"'],
  [backup, 'schedule', '"0 0 3 * *"', '"0 0 3 * * *"'],
])('the fix writes what was meant (%#)', (holding, field, written, meant) => {
  fix(holding(`${field}: ${written}`), 'Change to', holding(`${field}: ${meant}`));
});
