import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { deployment, docs, service } from '../../../support/manifests';

const { check, fix } = testRule('reference/service-selector');

const selecting = (name, selector) => docs(service(name, `selector: {${selector}}`), deployment('frontend'));

test('finds a misspelt value or key, and a namesake with another value', () => {
  fix(selecting('a', 'app: ⟦fronted⟧'), 'Select', selecting('a', 'app: frontend'));
  check(selecting('a', 'app: frontend, ⟦taem⟧: shop'));
  check(selecting('frontend', 'app: ⟦web⟧'));
});

test('leaves pods of an operator, and labels that are added at run time, alone', () => {
  check(selecting('a', 'app: postgres'));
  check(selecting('frontend', 'app: frontend, role: leader'));
});
