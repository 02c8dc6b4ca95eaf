// With the real kustomize and helm.
import { test } from 'vitest';
import { expectCase, FAULTS } from '../support/cases';

test.for(FAULTS.filter(({ needsTools }) => needsTools))('$name', expectCase);
