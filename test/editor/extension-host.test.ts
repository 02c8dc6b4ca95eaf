import { expect, test } from 'vitest';
import { runHostSuite } from './support/run-host-suite';

const results = await runHostSuite(process.env.LEADLINE_EDITOR ?? 'desktop');

test.each(results.map(({ name, failure }) => [name, failure]))('%s', (_name, failure) => {
  expect(failure).toBeUndefined();
});
