import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { deployment, pod, workload } from '../../../support/manifests';

const { check, fix } = testRule('reference/mount-without-volume');

const mounting = (name, image = 'image: b, ') =>
  `containers: [{name: a, ${image}volumeMounts: [{name: ${name}, mountPath: /a}]}]`;

test('offers the volume that was meant', () => {
  fix(
    pod(mounting('⟦cahce⟧'), 'volumes: [{name: cache}]'),
    'Change',
    pod(mounting('cache'), 'volumes: [{name: cache}]'),
  );
  check(pod(mounting('⟦cache⟧')));
});

test('claim templates are volumes, and a stray patch is not judged', () => {
  check(workload('StatefulSet', 'db', ['volumeClaimTemplates: [{metadata: {name: data}}]'], [mounting('data')]));
  check(deployment('web', [], [mounting('data', '')]));
});
