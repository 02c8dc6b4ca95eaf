import { expect, test } from 'vitest';
import { nameEdgesOf } from '../../../server/src/graph/names/edges';
import { forecastsFor } from '../../../server/src/predictions/storage/forecast';
import { analyse } from '../../support/fixture';
import { claim } from '../../support/manifests';

/** What one check learns by asking about every object of a kind. */
function askAboutEach(kind, documents, ask) {
  const rule = {
    id: 'test/each',
    severity: 'info',
    kinds: [kind],
    reads: 'scope',
    check: (_, context) => [
      {
        message: context.scope
          .all(kind)
          .flatMap((each) => ask(each, context))
          .sort()
          .join(),
      },
    ],
  };
  return analyse(documents.join('\n---\n'), { rules: [rule] })[0].message;
}

test('one check gets each object its own forecast', () => {
  const names = (object, context) => forecastsFor(object, context).map(({ claim }) => claim.name);
  expect(askAboutEach('PersistentVolumeClaim', [claim('a'), claim('b')], names)).toBe('a,b');
});

test('one check gets each object its own references', () => {
  const pod = (name) => `apiVersion: v1\nkind: Pod\nmetadata: {name: ${name}}\nspec: {serviceAccountName: ${name}}`;
  const names = (object, { scope }) => nameEdgesOf(object, scope).map(({ asks }) => asks.name);
  expect(askAboutEach('Pod', [pod('a'), pod('b')], names)).toBe('a,b');
});
