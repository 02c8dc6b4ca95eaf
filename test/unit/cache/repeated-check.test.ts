import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { checkUnlessRepeated } from '../../../server/src/analysis/repeated-check';
import { Cache } from '../../../server/src/cache/cache';
import { digestOf } from '../../../server/src/cache/digest';
import { unrepeatable } from '../../../server/src/cache/observations';
import { LOCAL_DISK } from '../../../server/src/files/local-disk';
import { project, writeFiles } from '../../support/project';

function setUp(work = () => {}) {
  const [folder, cache] = [project({ password: 'hunter2' }), new Cache(project(), 'one')];
  const path = join(folder, 'password');
  const check = vi.fn(async () => {
    const results = [LOCAL_DISK.textFile(path).text.length, LOCAL_DISK.binaryFile(path).read().length];
    work(folder);
    return { results };
  });
  return { folder, cache, check, run: () => checkUnlessRepeated(cache, 'request', check) };
}

test('even unsealed, what is kept has neither the text of a short file nor its hash', async () => {
  const { cache, folder, check, run } = setUp();
  const set = vi.spyOn(cache, 'set');
  expect([await run(), await run()]).toEqual([{ results: [7, 7] }, { results: [7, 7] }]);
  expect(check).toHaveBeenCalledTimes(1);
  const kept = set.mock.calls.map(([, content]) => String(content)).join();
  expect(kept).toContain('password');
  for (const form of ['hunter2', digestOf('hunter2')]) expect(kept).not.toContain(form);
  writeFiles(folder, { password: 'hunter3' });
  await run();
  expect(check).toHaveBeenCalledTimes(2);
});

test.each([
  ['a tool has failed', unrepeatable],
  [
    'a file has changed meanwhile',
    (folder) => {
      for (const password of ['other', 'hunter2']) {
        writeFiles(folder, { password });
        LOCAL_DISK.textFile(join(folder, 'password'));
      }
    },
  ],
])('a check is run again if %s', async (_, work) => {
  const { check, run } = setUp(work);
  await run();
  await run();
  expect(check).toHaveBeenCalledTimes(2);
});
