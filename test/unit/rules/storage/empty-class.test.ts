import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { claim, defaultClass, docs, volume } from '../../../support/manifests';

const { check, fix } = testRule('storage/empty-class');

test('"" is not the default class', () => {
  check(docs(claim('data', 'storageClassName: ⟦""⟧'), defaultClass('general')));
  fix(
    docs(claim('data', 'storageClassName: ""'), defaultClass('general')),
    'Remove',
    docs(claim('data'), defaultClass('general')),
  );
});

test('is quiet with no default class, a selector or a classless volume', () => {
  check(claim('data', 'storageClassName: ""'));
  check(docs(claim('data', 'storageClassName: ""', 'selector: {matchLabels: {a: b}}'), defaultClass('general')));
  check({
    'a/a.yaml': docs(claim('data', 'storageClassName: ""'), defaultClass('general')),
    'b/b.yaml': volume('disk'),
  });
});
