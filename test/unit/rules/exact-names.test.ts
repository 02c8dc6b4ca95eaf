// A name that only resembles a known one silences nothing.
import { expect, test } from 'vitest';
import { mayOpenDnsPort, mayReachDns } from '../../../server/src/kubernetes/network/policies';
import { analyse } from '../../support/fixture';
import { claim, deployment, docs, storageClass } from '../../support/manifests';
import { app, front, rbac } from '../../support/wiring';

const severityOf = (rule, ...documents) => analyse(docs(...documents)).find((found) => found.rule === rule)?.severity;

test.each([
  ['http-envoy-prom', false],
  ['envoy-admin', true],
])('the targetPort %s is reported: %s', (port, isReported) => {
  const severity = severityOf('reference/missing-port', app('web'), front('web', `port: 80, targetPort: ${port}`));
  expect(severity !== undefined).toBe(isReported);
});

test.each([
  ['istio-proxy', false],
  ['haproxy', true],
])('the container %s is reported: %s', (name, isReported) => {
  const env = `env: [{name: A, valueFrom: {resourceFieldRef: {containerName: ${name}, resource: limits.cpu}}}]`;
  expect(severityOf('reference/missing-container', app('web', env)) !== undefined).toBe(isReported);
});

test.each([
  ['admin', 'info'],
  ['pgadmin', 'warning'],
])('a wrong targetPort under the name %s is of severity %s', (name, severity) => {
  expect(severityOf('network/target-port', app('web'), front('web', `name: ${name}, port: 80`))).toBe(severity);
});

test.each([
  ['nfs-client', [], false],
  ['prefs', [], true],
  ['local-ssd', [storageClass('local-ssd', 'ebs.csi.aws.com')], true],
])('a claim of the class %s may be attached to one node', (className, classes, isReported) => {
  const volumes = 'volumes: [{name: a, persistentVolumeClaim: {claimName: data}}]';
  const containers = 'containers: [{name: a, image: a, volumeMounts: [{name: a, mountPath: /a}]}]';
  const objects = [
    deployment('web', ['replicas: 2'], [containers, volumes]),
    claim('data', `storageClassName: ${className}`),
  ];
  expect(severityOf('availability/single-node-claim', ...objects, ...classes) !== undefined).toBe(isReported);
});

test("external-dns is not the cluster's DNS", () => {
  const to = (name) => ({ to: [{ namespaceSelector: {}, podSelector: { matchLabels: { 'k8s-app': name } } }] });
  expect([mayReachDns(to('kube-dns'), 'shop'), mayReachDns(to('external-dns'), 'shop')]).toEqual([true, false]);
  const opens = (port) => mayOpenDnsPort({ ports: [{ port, protocol: 'UDP' }] }, 'UDP');
  expect([opens('dns'), opens('mdns')]).toEqual([true, false]);
});

test.each([
  ['"impersonate:serviceaccount"', undefined],
  ['impersonate', 'warning'],
])('%s on serviceaccounts of authentication.k8s.io: %s', (verb, severity) => {
  const rules = `rules: [{apiGroups: [authentication.k8s.io], resources: [serviceaccounts], verbs: [${verb}]}]`;
  expect(severityOf('reference/rule-group', rbac('Role', 'a', rules))).toBe(severity);
});
