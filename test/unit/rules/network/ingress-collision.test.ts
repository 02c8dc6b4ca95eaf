import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { docs, object } from '../../../support/manifests';
import { fluxRelease, gistOf, ingress } from '../../../support/wiring';

const { check } = testRule('network/ingress-collision');

test('the later of two Ingresses is told', () => {
  const [{ message }] = check(docs(ingress('a', 'web'), ingress('b', 'api', '⟦/⟧')));
  expect(message).toContain('Ingress "a" also claims "shop.example/"');
});

test('paths, classes, canaries and alternatives do not collide', () => {
  const first = ingress('a', 'web');
  check(docs(first, ingress('b', 'api', '/api')));
  check(docs(first, ingress('b', 'web')));
  check(docs(first, ingress('b', 'api', '/', 'ingressClassName: internal')));
  check(docs(first, ingress('b, annotations: {nginx.ingress.kubernetes.io/canary: "true"}', 'api')));
  check(docs(first, ingress('a', 'api')));
  check({ 'prod/a.yaml': first, 'test/a.yaml': ingress('b', 'api') });
});

test('the builds of one cluster do', () => {
  const delivery = (namespace) => ({ ...fluxRelease('a', namespace), cluster: 'prod' });
  const both = docs(ingress('a, namespace: red', 'web'), ingress('a', 'web'));
  expect(gistOf([[both, delivery('blue')]])).toEqual(['warning network/ingress-collision 0.path']);
});

const ALB = 'alb.ingress.kubernetes.io';
const pair = (className, first, second, path) =>
  docs(
    ingress(`a, annotations: {${first}}`, 'web', '/', `ingressClassName: ${className}`),
    ingress(`b, annotations: {${second}}`, 'api', path, `ingressClassName: ${className}`),
  );
const ingressClass = (name, spec) => object('networking.k8s.io/v1', 'IngressClass', name, `spec: {${spec}}`);

test.each([
  ['alb', '', '', false],
  ['public', `${ALB}/scheme: internal`, `${ALB}/scheme: internet-facing`, false],
  ['public', `${ALB}/group.name: x`, `${ALB}/group.name: x`, true],
  ['alb', `${ALB}/group.name: x`, `${ALB}/group.name: z`, false],
  ['alb', `${ALB}/group.name: x`, `${ALB}/group.name: x, ${ALB}/listen-ports: '[{"HTTP": 81}]'`, false],
  ['nginx', `${ALB}/scheme: internal`, `${ALB}/scheme: internal`, true],
  ['albion', '', '', true],
  ['gce-internal', '', '', false],
  ['tailscale', '', '', false],
  ['nginx', '', 'example.com/canary-owner: me', true],
  ['nginx', '', 'nginx.ingress.kubernetes.io/canary: "false"', true],
])('class %s, with {%s} and {%s}: %s', (className, first, second, collides) => {
  check(pair(className, first, second, collides ? '⟦/⟧' : '/'));
});

test("a class in sight tells its controller, and its parameters' group", () => {
  check(docs(pair('public', '', '', '/'), ingressClass('public', 'controller: ingress.k8s.aws/alb')));
  check(docs(pair('alb', '', '', '⟦/⟧'), ingressClass('alb', 'controller: k8s.io/ingress-nginx')));
  check(
    docs(
      pair('public', '', '', '⟦/⟧'),
      ingressClass('public', 'controller: ingress.k8s.aws/alb, parameters: {kind: IngressClassParams, name: one}'),
      object('elbv2.k8s.aws/v1beta1', 'IngressClassParams', 'one', 'spec: {group: {name: all}}'),
    ),
  );
});
