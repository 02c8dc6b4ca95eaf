import { expect, test } from 'vitest';
import { analyse } from '../support/fixture';
import { meantText, TYPED_FILES } from '../support/typed-slips';

const meantFiles = (files) => Object.fromEntries(files.map(([name, steps]) => [name, meantText(steps)]));

const SLIPS = TYPED_FILES.flatMap(([name, steps], fileIndex) =>
  steps.flatMap(({ typed, meant }, index) =>
    typed
      ? [{ name, typed, meant, above: meantText(steps.slice(0, index)), others: TYPED_FILES.slice(0, fileIndex) }]
      : [],
  ),
);

test.each(SLIPS)(
  'in $name, typed only as far as $typed, the first fix gives $meant',
  ({ name, typed, meant, above, others }) => {
    const findings = analyse({ ...meantFiles(others), [name]: `${above}${typed}\n` });
    const finding = findings.findLast(({ file, start }) => file === name && start >= above.length);
    expect(finding?.fixes[0]?.apply()[name], finding?.message).toBe(`${above}${meant}\n`);
  },
);

test('what was meant has no finding', () => {
  expect(analyse(meantFiles(TYPED_FILES)).map(({ message }) => message)).toEqual([]);
});
