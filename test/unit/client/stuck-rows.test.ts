import { expect, test } from 'vitest';
import { stuckRows } from '../../../client/src/cluster/stuck-rows';

const textOf = (rows) => rows.map(({ label }) => label).join(' ');

test('a long title of a command is shown whole, and each of its rows copies the command', () => {
  const cure = {
    title: 'Delete the claim data-db-0 and the pod db-0, so that both are made again',
    command: 'kubectl',
  };
  const entry = {
    kind: 'Pod',
    namespace: 'shop',
    name: 'db-0',
    state: 'Pending',
    cause: 'No class.',
    commands: [cure],
  };
  const rows = stuckRows({ stuck: [entry], unknown: [] }, false)[0].children.slice(1);
  expect(textOf(rows)).toBe(cure.title);
  expect(rows.map(({ copyText }) => copyText)).toEqual(['kubectl', 'kubectl', 'kubectl']);
});

test.each([
  [false, 'Your role may not list pods or jobs. Ask an administrator'],
  [true, 'The dump has no pods or jobs. Save one'],
])('what could not be read is one sentence with a next step, and no all-clear (dump: %s)', (isDump, words) => {
  const [verdict, lacks] = stuckRows({ stuck: [], unknown: [], unread: ['pods', 'jobs'] }, isDump);
  expect(verdict.tone).toBeUndefined();
  expect(textOf(lacks.children)).toContain(words);
});
