import { chmodSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { findProgram, withoutWorkingFolder } from '../../../server/src/files/programs';
import { isWithin } from '../../../server/src/model/uris';
import { project } from '../../support/project';

const NAME = process.platform === 'win32' ? 'aws.cmd' : 'aws';

function folderWithProgram() {
  const folder = project({ [NAME]: '' });
  chmodSync(join(folder, NAME), 0o755);
  return folder;
}

test('a program is looked for only in the absolute folders of the PATH, however that is spelt', () => {
  const [committed, installed] = [relative('.', folderWithProgram()), folderWithProgram()];
  const Path = [committed, '', '.', installed].join(delimiter);
  expect(findProgram('aws', { Path })?.toLowerCase()).toBe(join(installed, NAME).toLowerCase());
  expect(findProgram('aws', { PATH: committed })).toBeUndefined();
  expect(withoutWorkingFolder({ Path })).toEqual({ Path: installed, NoDefaultCurrentDirectoryInExePath: '1' });
});

test("a drive letter's case does not count, and a name's does", () => {
  expect([isWithin('C:/repo', 'c:/repo'), isWithin('c:/repo/a', 'C:/repo')]).toEqual([true, true]);
  expect([isWithin('c:/Repo/a', 'c:/repo'), isWithin('c:/repository', 'c:/repo')]).toEqual([false, false]);
});
