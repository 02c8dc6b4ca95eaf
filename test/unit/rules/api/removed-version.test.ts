import { expect, test } from 'vitest';
import { NO_SELECTOR, OLD_INGRESS } from '../../../support/api-objects';
import { testRule } from '../../../support/fixture';

const { check, fix } = testRule('api/removed-version');
const marked = (text) => text.replace(/(?<=apiVersion: ).*/, '⟦$&⟧');

test('migrates an Ingress', () => {
  expect(check(marked(OLD_INGRESS))[0].message).toContain(
    'no matches for kind "Ingress" in version "extensions/v1beta1"',
  );
  const after = `
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: web
    spec:
      defaultBackend:
        service:
          name: fallback
          port:
            name: http
      rules:
        - host: example.com # public
          http:
            paths:
              - path: /
                backend:
                  service:
                    name: web
                    port:
                      number: 80
                pathType: ImplementationSpecific
  `;
  expect(fix(OLD_INGRESS, 'Migrate', after).safe).toBe(false);
});

test('follows the target', () => {
  check(OLD_INGRESS, { version: '1.21', also: ['api/deprecated-version'] });
  check(marked(OLD_INGRESS), { version: '1.22' });
});

test('a version that is not there yet', () => {
  const budget = 'apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata:\n  name: a\n';
  expect(check(marked(budget), { version: '1.20' })[0].message).toContain('arrives in 1.21');
});

test('an old workload gets its selector', () => {
  const [{ fixes }] = check(marked(NO_SELECTOR.replace('apps/v1', 'extensions/v1beta1')));
  expect(fixes[0].apply()['main.yaml']).toContain('  selector:\n    matchLabels:\n      app: web\n');
});

test('an empty selector does not come to select every pod', () => {
  const budget = (version, selector) =>
    `apiVersion: policy/${version}\nkind: PodDisruptionBudget\nmetadata:\n  name: a\nspec:\n  minAvailable: 1\n${selector}`;
  expect(fix(budget('v1beta1', '  selector: {}\n'), 'Migrate', budget('v1', '')).safe).toBe(false);
});

test('a template may leave the object out', () => void check(`{{- if .Values.old }}\n${OLD_INGRESS}{{- end }}\n`));
