// Real repositories, and analyses of their revisions.
import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';
import { expect } from 'vitest';
import { Analysis } from '../../server/src/analysis/analysis';
import { project, writeFiles } from './project';

export const QUIET = { show() {}, clear() {}, note() {}, fail: expect.unreachable };

export function git(cwd, ...args) {
  const settings = ['user.name=Test', 'user.email=test@example.com', 'protocol.file.allow=always'];
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' },
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
}

/** Commits all that is in the folder, also what git ignores. */
export function commit(folder, files = {}) {
  writeFiles(folder, files);
  git(folder, 'add', '--all', '--force');
  git(folder, 'commit', '--allow-empty', '--message', 'Change');
  return git(folder, 'rev-parse', 'HEAD');
}

export function repository(files = {}) {
  const folder = project(files);
  git(folder, 'init');
  return folder;
}

export function cloneOf(source, ...flags) {
  const folder = project();
  git(folder, 'clone', ...flags, source, '.');
  return folder;
}

/** @param name A revision. Without one, it checks the work tree. */
export async function checked(folder, name?, { paths = [folder], ...request } = {}) {
  const analysis = new Analysis({ onRuleError: expect.unreachable, revision: name && { folder, name } });
  const batch = analysis.batch(paths, QUIET);
  await batch.load();
  await batch.render();
  return batch.check(request);
}
