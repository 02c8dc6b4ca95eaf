import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { docs, object } from '../../../support/manifests';
import { helmRelease, serviceMonitor } from '../../../support/wiring';

const { check, fix } = testRule('reference/monitor-ignored');
const server = (spec, name = 'main') =>
  object('monitoring.coreos.com/v1', 'Prometheus', `${name}, namespace: metrics`, `spec: {${spec}}`);
const monitor = (metadata) => serviceMonitor(metadata, 'selector: {}');
const BY_RELEASE = server('serviceMonitorSelector: {matchLabels: {release: kps}}');

test('a monitor lacks the label', () => {
  check(docs(monitor('⟦web⟧'), BY_RELEASE));
  fix(
    docs(monitor('web, labels: {a: b}'), BY_RELEASE),
    'Add',
    docs(monitor('web, labels: {a: b, release: kps}'), BY_RELEASE),
  );
  check(docs(monitor('web, labels: {release: kps}'), BY_RELEASE));
});

test('with no namespace selector, a server stays in its namespace', () => {
  const [{ message }] = check(docs(monitor('web, namespace: ⟦shop⟧'), server('serviceMonitorSelector: {}')));
  expect(message).toContain('looks only in "metrics"');
  check(
    docs(monitor('web, namespace: shop'), server('serviceMonitorSelector: {}, serviceMonitorNamespaceSelector: {}')),
  );
});

test('something else may take it', () => {
  check(monitor('web'));
  check({ 'a/monitor.yaml': monitor('web'), 'b/server.yaml': BY_RELEASE });
  check({
    'a/all.yaml': docs(monitor('web'), BY_RELEASE),
    'b/server.yaml': server('serviceMonitorSelector: {}', 'all'),
  });
  check(docs(monitor('web'), BY_RELEASE, helmRelease('alloy', 'interval: 1h')));
});

test.each([
  ['matchLabels: {kubernetes.io/metadata.name: other}', undefined, false],
  ['matchLabels: {kubernetes.io/metadata.name: shop}', undefined, true],
  ['matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [shop]}]', undefined, false],
  ['matchLabels: {watched: "true"}', undefined, true],
  ['matchLabels: {watched: "true"}', 'team: a', false],
  ['matchLabels: {watched: "true"}', 'watched: "true"', true],
])('the namespace selector {%s}, with the labels {%s}, takes it: %s', (selector, labels, isTaken) => {
  const found = check(
    docs(
      monitor(`web, namespace: ${isTaken ? 'shop' : '⟦shop⟧'}`),
      server(`serviceMonitorSelector: {}, serviceMonitorNamespaceSelector: {${selector}}`),
      ...(labels ? [object('v1', 'Namespace', `shop, labels: {${labels}}`)] : []),
    ),
  );
  for (const { message } of found) expect(message).toContain('does not match the namespace "shop"');
});

test("a release's chart tells whether it reads monitors", () => {
  const release = (name, chart) => helmRelease(name, `chart: {spec: {chart: ${chart}}}`);
  check(docs(monitor('web'), BY_RELEASE, release('agent', 'alloy')));
  check(docs(monitor('⟦web⟧'), BY_RELEASE, release('victoria-logs', 'victoria-logs-single')));
});
