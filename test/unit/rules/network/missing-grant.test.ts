import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { docs, object } from '../../../support/manifests';
import { front, gateway, route } from '../../../support/wiring';

const { check, fix } = testRule('network/missing-grant');

const calling = (namespace, parent = 'name: public') =>
  route(
    'shop, namespace: shop',
    `parentRefs: [{${parent}}]`,
    `rules: [{backendRefs: [{name: web, namespace: ${namespace}, port: 80}]}]`,
  );
const backend = front('web, namespace: back');
const grant = (home, kind = 'HTTPRoute', from = 'gateway.networking.k8s.io', to = '""') =>
  object(
    'gateway.networking.k8s.io/v1beta1',
    'ReferenceGrant',
    `a, namespace: ${home}`,
    `spec: {from: [{group: ${from}, kind: ${kind}, namespace: shop}], to: [{group: ${to}, kind: Service}]}`,
  );

test("the grant stands in the backend's namespace, and names the route's kind", () => {
  const [{ severity, fixes }] = check(docs(calling('⟦back⟧'), backend));
  expect([severity, fixes[0].apply()['main.yaml']]).toEqual(['warning', expect.stringContaining('name: shop-to-web')]);
  check(docs(calling('back'), backend, grant('back')));
  check(docs(calling('⟦back⟧'), backend, grant('shop')));
  check(docs(calling('⟦back⟧'), backend, grant('back', 'Gateway')));
});

test('a certificate that is not in the files gets an info', () => {
  const edge = gateway(
    'a, namespace: edge',
    'listeners: [{tls: {certificateRefs: [{name: tls, namespace: ⟦certs⟧}]}}]',
  );
  expect(check(edge)[0].severity).toBe('info');
});

test('its own namespace and a mesh need none', () => {
  check(calling('shop'));
  check(calling('back', 'name: web, kind: Service'));
});

test.each([
  ['networking.k8s.io', '""', '"gateway.networking.k8s.io" under from'],
  ['gateway.networking.k8s.io', 'v1', '"" under to'],
])('a grant from the group %s to %s permits nothing', (from, to, words) => {
  const wrong = grant('back', 'HTTPRoute', from, to);
  expect(check(docs(calling('⟦back⟧'), backend, wrong))[0].message).toContain(words);
  fix(docs(calling('back'), backend, wrong), 'Correct', docs(calling('back'), backend, grant('back')));
  check(docs(calling('back'), backend, wrong, grant('back').replace('name: a', 'name: b')));
});
