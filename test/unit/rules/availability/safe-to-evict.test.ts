import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { deployment } from '../../../support/manifests';

const { check, fix } = testRule('availability/safe-to-evict');

const KEY = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
const annotated = (entry) => deployment('web', [], [], `, annotations: {${entry}}`);

test('belongs on the pod template', () => {
  check(deployment(`web, annotations: {⟦${KEY}⟧: "true"}`));
  check(deployment(`web, annotations: {${KEY}: "true"}`, [], [], `, annotations: {${KEY}: "true"}`));
});

test.each([`⟦${KEY.replaceAll('-to-', '_to_')}⟧: "true"`, `${KEY}: ⟦true⟧`, `${KEY}: ⟦"True"⟧`])('%s', (entry) => {
  check(annotated(entry));
  fix(annotated(entry), '', annotated(`${KEY}: "true"`));
});

test('the list of volumes is not trimmed', () => {
  fix(annotated(`${KEY}-local-volumes: "a, b"`), '', annotated(`${KEY}-local-volumes: "a,b"`));
});
