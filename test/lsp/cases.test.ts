import { test } from 'vitest';
import { CASES, expectCase } from '../support/cases';

test.for(CASES.filter(({ needsHelm }) => !needsHelm))('$name', expectCase);
