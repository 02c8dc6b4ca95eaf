import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { docs, object } from '../../../support/manifests';
import { gistOf, OVERLAY, route } from '../../../support/wiring';

const { check, fix } = testRule('reference/route-filter');
const filtered = (name) =>
  route(
    'web, namespace: shop',
    `rules: [{filters: [{type: ExtensionRef, extensionRef: {group: traefik.io, kind: Middleware, name: ${name}}}]}]`,
  );
const filter = (namespace) => object('traefik.io/v1alpha1', 'Middleware', `headers, namespace: ${namespace}`);

test('a filter in another namespace, or under a like name', () => {
  check(docs(filtered('⟦headers⟧'), filter('edge')));
  fix(docs(filtered('header'), filter('shop')), 'Change', docs(filtered('headers'), filter('shop')));
  check(docs(filtered('headers'), filter('shop')));
});

test('one that is merely absent is an info, and only in a complete build', () => {
  check(filtered('headers'));
  expect(gistOf([[filtered('headers'), OVERLAY]])).toEqual(['info reference/route-filter extensionRef.name']);
  expect(gistOf([[filtered('headers'), OVERLAY]], { 'other.yaml': filter('shop') })).toEqual([]);
});
