import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Cache } from '../../../server/src/cache/cache';
import { project } from '../../support/project';

const pathsIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

test('an entry is found by its key and its release, and cannot be read without them', () => {
  const folder = project();
  new Cache(folder, 'one').set(['password: hunter2'], Buffer.from('rendered hunter2'));
  expect(String(new Cache(folder, 'one').get(['password: hunter2']))).toBe('rendered hunter2');
  expect(new Cache(folder, 'one').get(['password: hunter3'])).toBeUndefined();
  expect(new Cache(folder, 'two').get(['password: hunter2'])).toBeUndefined();
  expect(readFileSync(pathsIn(folder)[0], 'latin1')).not.toMatch(/rendered|hunter/);
});

test('an entry that is cut at any length, or has any byte changed, is a miss', () => {
  const folder = project();
  const cache = new Cache(folder, 'one');
  cache.set(['key'], Buffer.from('some output'));
  const [path] = pathsIn(folder);
  const whole = readFileSync(path);
  for (let index = 0; index < whole.length; index++)
    for (const damaged of [whole.subarray(0, index), whole.map((byte, at) => (at === index ? byte ^ 1 : byte))]) {
      writeFileSync(path, damaged);
      expect(cache.get(['key'])).toBeUndefined();
    }
  cache.set(['key'], Buffer.from('some output'));
  expect(String(cache.get(['key']))).toBe('some output');
});

test.each([
  [{ bytes: 16_000, entries: 1000 }, 400],
  [{ bytes: 1e9, entries: 32 }, 1],
])('it stays within %j, keeps what was used last, and leaves other files alone', (room, size) => {
  const folder = project({ 'notes.txt': 'mine' });
  const cache = new Cache(folder, 'one', room);
  const entries = () => pathsIn(folder).filter((path) => !path.endsWith('.txt'));
  cache.set(['often'], Buffer.alloc(size));
  for (let index = 0; index < 100; index++) {
    for (const path of pathsIn(folder)) utimesSync(path, 0, statSync(path).mtimeMs / 1000 - 60);
    expect(cache.get(['often'])).toBeDefined();
    cache.set([index], Buffer.alloc(size));
    expect(entries().length).toBeLessThanOrEqual(room.entries);
    expect(entries().reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThanOrEqual(room.bytes);
  }
  expect([0, 99].map((key) => cache.get([key]) !== undefined)).toEqual([false, true]);
  expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('mine');
});

test('a folder that cannot be made is a cache that never has anything', () => {
  const cache = new Cache(join(project({ file: '' }), 'file', 'results'), 'one');
  cache.set(['key'], Buffer.from('output'));
  expect(cache.get(['key'])).toBeUndefined();
});
