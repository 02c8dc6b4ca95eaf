import { quote } from '../../model/wording';
import { gitOutput, runGit } from './run-git';

function objectNamed(top: string, name: string): string | undefined {
  const { stdout, failure } = runGit(top, ['rev-parse', '--verify', '--quiet', name]);
  return failure === undefined ? /^[\da-f]+$/m.exec(stdout.toString())?.[0] : undefined;
}

/** The hash of a revision's commit, if the repository has it. */
export function findCommit(top: string, revision: string): string | undefined {
  // In two steps, because a suffix would become part of a search such as `:/text`.
  const object = revision.startsWith('-') ? undefined : objectNamed(top, revision);
  return object && objectNamed(top, `${object}^{commit}`);
}

/** The same, or an error that says what to do. */
export function requireCommit(top: string, revision: string): string {
  const commit = findCommit(top, revision);
  if (commit) return commit;
  const ask = (...args: string[]): string => gitOutput(top, args).toString().trim();
  if (ask('rev-list', '--max-count=1', '--all') === '')
    throw new Error(`The repository ${top} has no commits yet. Commit the files first.`);
  if (ask('rev-parse', '--is-shallow-repository') === 'true')
    throw new Error(
      `This shallow clone does not have the revision ${quote(revision)}. Fetch its branch with "git fetch --unshallow", or set "fetch-depth: 0" for actions/checkout.`,
    );
  throw new Error(
    `git does not know the revision ${quote(revision)}. Name a branch, a tag or a commit, and run "git fetch" first if it is only on the remote.`,
  );
}
