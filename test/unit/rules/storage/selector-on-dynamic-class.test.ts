import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { claim, docs, storageClass, volume } from '../../../support/manifests';

const { check, fix } = testRule('storage/selector-on-dynamic-class');

const selecting = claim('data', 'storageClassName: fast', 'selector: ⟦{matchLabels: {tier: gold}}⟧');

test('the provisioner refuses a selector', () => {
  expect(check(docs(selecting, storageClass('fast')))[0].message).toContain('claim Selector is not supported');
  fix(
    docs(selecting, storageClass('fast')),
    'Remove',
    docs(claim('data', 'storageClassName: fast'), storageClass('fast')),
  );
});

test('a matching volume is used first', () => {
  check(
    docs(
      selecting.replace(/[⟦⟧]/g, ''),
      storageClass('fast'),
      volume('disk, labels: {tier: gold}', 'storageClassName: fast'),
    ),
  );
});
