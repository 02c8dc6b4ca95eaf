import { test } from 'vitest';
import { testRule } from '../../../support/fixture';

const { check, fix } = testRule('schedule/misspelt-label');
const pod = (line) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers: [{name: a, image: a}]\n  ${line}\n`;
const selecting = (key) => pod(`nodeSelector: {${key}: a}`);

test('a slip in the prefix or in the name', () => {
  check(selecting('⟦kuberentes.io/hostname⟧'));
  check(selecting('⟦kubernetes.io/hostName⟧'));
  check(
    pod(
      'topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: DoNotSchedule, topologyKey: ⟦topolgy.kubernetes.io/zone⟧}]',
    ),
  );
  fix(selecting('kuberentes.io/hostname'), 'Change to', selecting('kubernetes.io/hostname'));
});

test.each([
  'kubernetes.io/hostname',
  'kubernetes.io/osd',
  'beta.kubernetes.io/os',
  'node-role.kubernetes.io/controlplane',
])('%s is left alone', (key) => check(selecting(key)));
