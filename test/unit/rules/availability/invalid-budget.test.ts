import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { budget } from '../../../support/manifests';

const { check } = testRule('availability/invalid-budget');

test('both fields are refused, unless one is null or a template chooses', () => {
  check(budget('web', 'minAvailable: 1', 'maxUnavailable: ⟦1⟧'));
  check(budget('web', 'minAvailable: null', 'maxUnavailable: 1'));
  check(budget('web', '{{- if .Values.min }}', 'minAvailable: 1', '{{- else }}', 'maxUnavailable: 1', '{{- end }}'));
});

test.each(['"1"', '50.5%', '101%', '-1', '0.5'])('%s is refused', (value) => {
  check(budget('web', `maxUnavailable: ⟦${value}⟧`));
});
