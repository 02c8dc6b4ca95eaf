// Checks out another repository into the cache, by the user's own git with its own logins.
import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import { basename, join } from 'node:path';
import { OF_ANOTHER_REPOSITORY } from '../../files/revision/run-git';
import { semver } from '../../libraries';
import type { RemoteRepository } from '../../model/build';
import { withoutLogin } from '../offline';
import { explain, runTool } from '../run';
import { isGitUrl } from './address';
import { COMMIT, fetchedPathOf, pinOf, repositoryFolder, tagMarkOf } from './cache';
import { Denial } from './denials';
import { withDraft, type Taken } from './draft';

const SETTINGS = [
  'protocol.ext.allow=never',
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=',
  'gc.auto=0',
  'maintenance.auto=false',
];
/** They win over the repository's own, so that none of its files can choose a filter to run. */
const ATTRIBUTES = '* -filter -text -ident -working-tree-encoding\n';
const SHORT_COMMIT = /^[\da-f]{7,39}$/;

type Git = (...args: string[]) => Promise<string>;

export async function checkOut(remote: RemoteRepository, signal: AbortSignal): Promise<Taken> {
  const { url, ref } = remote;
  if (!isGitUrl(url)) throw new Error('that is not the address of a git server');
  const before = basename(fetchedPathOf(remote) ?? '');
  if (before === ref) return { version: ref.slice(0, 12), isNew: false };
  const folder = repositoryFolder(remote);
  return withDraft(folder, async (draft) => {
    const git = gitIn(draft, signal);
    await git('init', '--quiet', '--template=');
    const wanted = COMMIT.test(ref) ? { name: ref, commit: ref } : choose(await git('ls-remote', '--', url), ref);
    const isHere = COMMIT.test(wanted.commit) && existsSync(join(folder, wanted.commit));
    const commit = isHere ? wanted.commit : await download(git, draft, url, wanted);
    // Another download may have been quicker.
    if (!isHere)
      await rename(join(draft, 'files'), join(folder, commit)).catch((error) =>
        existsSync(join(folder, commit)) ? undefined : Promise.reject(error),
      );
    await writeFile(join(draft, 'pin'), commit);
    await rename(join(draft, 'pin'), pinOf(remote));
    if (wanted.name === `refs/tags/${ref}`) await writeFile(tagMarkOf(remote), '');
    const name = wanted.name === wanted.commit ? '' : `${wanted.name.replace(/^refs\/(heads|tags)\//, '')} at `;
    return { version: name + commit.slice(0, 12), isNew: commit !== before };
  });
}

function gitIn(draft: string, signal: AbortSignal): Git {
  const inherited = Object.keys(process.env).filter((name) => OF_ANOTHER_REPOSITORY.test(name));
  const env = {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    GIT_DIR: join(draft, 'git'),
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
  };
  return async (...args) => {
    const all = [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args];
    const result = await runTool('git', all, signal, { folder: draft, mayDownload: true, env });
    if (!result) throw new Error('git is not on the PATH');
    if ('text' in result) return result.text;
    throw new Error(
      'skipped' in result ? result.skipped : explain('git', result.stderr.replaceAll('fatal: ', ''), draft),
    );
  };
}

interface Wanted {
  name: string;
  commit: string;
}

/** Git is only ever given a name that the server has listed, or a hash. */
function choose(listing: string, ref: string): Wanted {
  // The commit of an annotated tag is listed after the tag itself.
  const lines = listing.matchAll(/^([\da-f]+)\t(HEAD|refs\/[^\s:^*]+)(?:\^\{\})?$/gm);
  const commits = new Map(Array.from(lines, ([, commit, name]) => [name!, commit!]));
  const named = [ref, `refs/tags/${ref}`, `refs/heads/${ref}`].find((name) => commits.has(name));
  if (named) return { name: named, commit: commits.get(named)! };
  if (SHORT_COMMIT.test(ref)) return { name: ref, commit: ref };
  const tags = [...commits.keys()].flatMap((name) => /^refs\/tags\/(.+)/.exec(name)?.[1] ?? []);
  const newest = semver().maxSatisfying(tags, ref.replaceAll(',', ' '));
  if (!newest) throw new Denial('it has no such branch or tag', 'version');
  return { name: `refs/tags/${newest}`, commit: commits.get(`refs/tags/${newest}`)! };
}

/** Leaves the files in `files` of the draft, and returns their commit. It takes no submodules. */
async function download(git: Git, draft: string, url: string, { name, commit }: Wanted): Promise<string> {
  const fetch = (flags: string[], ...refs: string[]): Promise<string> =>
    git('fetch', '--quiet', '--no-tags', '--no-recurse-submodules', ...flags, '--', url, ...refs);
  const isHash = name === commit;
  // Not every server gives a commit without its history, or by its hash.
  await fetch(['--depth=1'], name).catch((error: Error) => {
    if (isHash) return fetch([], '+refs/heads/*:refs/fetched/heads/*', '+refs/tags/*:refs/fetched/tags/*');
    return String(error).includes('shallow') ? fetch([], name) : Promise.reject(error);
  });
  const found = await git('rev-parse', '--verify', `${isHash ? commit : 'FETCH_HEAD'}^{commit}`).catch(() => '');
  if (!COMMIT.test(found.trim())) throw new Denial('it has no such commit', 'version');
  const files = join(draft, 'files');
  await Promise.all([files, join(draft, 'git', 'info')].map((each) => mkdir(each, { recursive: true })));
  await writeFile(join(draft, 'git', 'info', 'attributes'), ATTRIBUTES);
  await git(`--work-tree=${files}`, 'read-tree', '--reset', '-u', '--no-recurse-submodules', found.trim());
  // It marks the top, from which the paths of its own declarations lead.
  await mkdir(join(files, '.git'));
  await writeFile(join(files, '.git', 'config'), `[remote "origin"]\n\turl = ${withoutLogin(url)}\n`);
  return found.trim();
}
