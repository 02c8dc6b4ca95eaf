// The user's git, for commands that only read its objects.
import { devNull } from 'node:os';
import { dirname } from 'node:path';
import { crossSpawn } from '../../libraries';
import { findProgram, withoutWorkingFolder } from '../programs';

/** A hook sets these for its own repository, which need not be the one that is asked about. */
export const OF_ANOTHER_REPOSITORY =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES)$/;

const READ_ONLY = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  GIT_NO_LAZY_FETCH: '1',
  // An older git does not know the one above. This leaves it no way to reach a remote.
  GIT_ALLOW_PROTOCOL: 'none',
};
const NO_PROGRAMS = ['-c', 'core.fsmonitor=', '-c', `core.hooksPath=${devNull}`];

export interface GitResult {
  stdout: Buffer;
  /** What git said, if it failed. */
  failure?: string;
}

interface GitOptions {
  input?: string;
  /** Git is stopped once it has printed about this much. */
  mostBytes?: number;
}

/** It waits for git, because files are read without `await`. */
export function runGit(top: string, args: readonly string[], { input, mostBytes }: GitOptions = {}): GitResult {
  const program = findProgram('git', process.env);
  if (program === undefined) throw new Error('git is not on the PATH. Install it to read a revision.');
  const inherited = Object.entries(process.env).filter(([name]) => !OF_ANOTHER_REPOSITORY.test(name));
  const { stdout, stderr, status, error } = crossSpawn().sync(program, [...NO_PROGRAMS, ...args], {
    cwd: top,
    env: withoutWorkingFolder({
      ...Object.fromEntries(inherited),
      ...READ_ONLY,
      GIT_CEILING_DIRECTORIES: dirname(top),
    }),
    input,
    maxBuffer: mostBytes ?? Infinity,
    windowsHide: true,
  });
  if (!stdout) throw new Error(`git could not run (${error?.message}). Check that "git version" works.`);
  if (status === 0 || (mostBytes !== undefined && stdout.length >= mostBytes)) return { stdout };
  return { stdout, failure: stderr.toString().replace(/\s+/g, ' ').trim() || `exit code ${status}` };
}

/** Throws if git fails. */
export function gitOutput(top: string, args: readonly string[], options?: GitOptions): Buffer {
  const { stdout, failure } = runGit(top, args, options);
  if (failure !== undefined)
    throw new Error(`git cannot read the repository ${top}. Check that "git log" works there. git says: ${failure}`);
  return stdout;
}
