import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { FileView } from '../../../server/src/files/file-view';
import { gitOn } from '../../../server/src/files/git';
import { LOCAL_DISK } from '../../../server/src/files/local-disk';
import { RevisionDisk } from '../../../server/src/files/revision/revision-disk';
import { fileUri } from '../../../server/src/model/uris';
import { withStage } from '../../../server/src/render/staging';
import { LIMITS } from '../../../server/src/syntax/limits';
import { project, writeFiles } from '../../support/project';
import { cloneOf, commit, git, repository } from '../../support/revisions';

const hasLinks = process.platform !== 'win32';
afterEach(() => vi.unstubAllEnvs());

/** All that a view tells of these paths. */
function answers(disk, top, names) {
  const view = Object.assign(new FileView(disk), { roots: [fileUri(top)] });
  return names.map((name) => {
    const path = join(top, name);
    const file = disk.isFile(path) ? disk.binaryFile(path) : undefined;
    return {
      name,
      kind: [disk.answersTo(path), disk.isFile(path), disk.isFolder(path), disk.linkTarget(path)],
      real: relative(top, disk.realPath(path)),
      entries: disk.entriesOf(path).map((entry) => [entry.name, entry.isDirectory(), entry.isSymbolicLink()]),
      file: file && [file.size, file.isExecutable, file.read().subarray(-20)],
      text: view.read(path),
      isOutside: view.boundary.isOutside(path),
      git: [view.git.isIgnored(path), view.git.isInAbsentSubmodule(path)],
    };
  });
}

/** The size and time of every file, git's own too. */
const stateOf = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => {
    const { size, mtimeMs } = statSync(join(folder, name));
    return [name, size, mtimeMs];
  });

test.runIf(hasLinks)('a revision answers as a checkout of it does, whatever the work tree holds', async () => {
  const outside = project({ 'far.yaml': 'far' });
  const top = repository({
    'app/a.yaml': 'a',
    'app/é "b"\t.yaml': Buffer.from('\ufeffwide', 'utf16le'),
    'app/run.sh': 'true',
    'app/empty': '',
    'large.yaml': Buffer.alloc(LIMITS.fileBytes + 1, 'x'),
    'deep/er/c.yaml': 'c',
    '.gitignore': 'out/',
  });
  chmodSync(join(top, 'app/run.sh'), 0o755);
  const links = {
    file: 'app/a.yaml',
    folder: 'deep/er',
    up: 'folder/../../app/',
    broken: 'none',
    loop: 'loop',
    outside,
  };
  for (const [name, target] of Object.entries({
    ...links,
    through: 'file/..',
    own: '.git/HEAD',
    'app/gone': '../none',
  }))
    symlinkSync(target, join(top, name));
  const first = commit(top);
  const checkout = cloneOf(top);
  for (const name of ['app', 'folder', '.gitignore']) rmSync(join(top, name), { recursive: true });
  symlinkSync(outside, join(top, 'app'));
  commit(top, { none: 'now there', 'folder/c.yaml': 'other' });
  writeFiles(top, { 'untracked.yaml': 'new' });

  const disk = new RevisionDisk(join(top, 'deep'), first);
  const names = [
    ...['', 'app', 'app/a.yaml', 'app/é "b"\t.yaml', 'app/run.sh', 'app/empty', 'app/a.yaml/x', 'large.yaml', 'out/x'],
    ...[...Object.keys(links), 'through', 'folder/c.yaml', 'up/a.yaml', 'outside/far.yaml', 'untracked.yaml'],
  ];
  expect(answers(disk, top, names)).toEqual(answers(LOCAL_DISK, checkout, names));

  const view = Object.assign(new FileView(disk), { roots: [fileUri(top)] });
  expect(view.read(join(top, 'own'))).toBeUndefined();
  await withStage(view.snapshot(), [fileUri(join(top, 'app'))], async ({ pathTo }) => {
    const copied = ['app/a.yaml', 'app/run.sh', 'app/empty'];
    expect(answers(LOCAL_DISK, pathTo(top), copied)).toEqual(answers(LOCAL_DISK, checkout, copied));
    expect(LOCAL_DISK.linkTarget(pathTo(join(top, 'app/gone')))).toBe(pathTo(join(top, 'none')));
    expect(readdirSync(pathTo(top))).toEqual(['app']);
  });

  symlinkSync(top, join(outside, 'project'));
  expect(disk.textFile(join(outside, 'project/folder/c.yaml')).text).toBe('c');
});

test('a submodule has the commit that the revision names, and is empty if it is not checked out', () => {
  const inner = repository({ 'a.yaml': 'first' });
  commit(inner);
  const top = repository();
  git(top, 'submodule', 'add', inner, 'vendor/base');
  const first = commit(top);
  const [whole, bare] = [cloneOf(top, '--recurse-submodules'), cloneOf(top)];
  commit(join(top, 'vendor/base'), { 'a.yaml': 'second', 'b.yaml': 'new' });
  commit(top);
  const names = ['vendor/base/a.yaml', 'vendor/base/b.yaml', 'vendor/base'];
  expect(answers(new RevisionDisk(top, first), top, names)).toEqual(answers(LOCAL_DISK, whole, names));
  expect(answers(new RevisionDisk(bare, first), bare, names)).toEqual(answers(LOCAL_DISK, bare, names));
});

test.runIf(hasLinks)('it changes nothing, and runs no filter, monitor or hook', () => {
  const top = repository({ 'a.yaml': 'a', '.gitattributes': '* filter=mark diff=mark' });
  commit(top);
  const tools = project();
  writeFiles(tools, { mark: `#!/bin/sh\ntouch ${tools}/ran\n` });
  chmodSync(join(tools, 'mark'), 0o755);
  for (const key of ['filter.mark.smudge', 'filter.mark.clean', 'diff.mark.textconv', 'core.fsmonitor', 'core.pager'])
    git(top, 'config', key, join(tools, 'mark'));
  for (const hook of ['post-checkout', 'post-index-change', 'reference-transaction'])
    symlinkSync(join(tools, 'mark'), join(top, '.git/hooks', hook));
  // As in a hook of another repository.
  vi.stubEnv('GIT_DIR', join(repository(), '.git'));
  const before = stateOf(top);
  expect(new RevisionDisk(top, ':/Change').textFile(join(top, 'a.yaml')).text).toBe('a');
  expect(() => new RevisionDisk(top, ':a.yaml')).toThrow('git does not know');
  expect(stateOf(top)).toEqual(before);
  expect(existsSync(join(tools, 'ran'))).toBe(false);
});

describe('what cannot be read says what to do', () => {
  function twoCommits() {
    const top = repository();
    git(top, 'config', 'uploadpack.allowFilter', 'true');
    const first = commit(top, { 'app/a.yaml': 'first', 'same.yaml': 'same' });
    commit(top, { 'app/a.yaml': 'second' });
    return { top, first, url: pathToFileURL(top).href };
  }

  test('no repository, no commits, an unknown revision and no git', () => {
    expect(() => new RevisionDisk(project(), 'HEAD')).toThrow('is not in a git repository. Use a clone');
    expect(() => new RevisionDisk(repository(), 'HEAD')).toThrow('has no commits yet. Commit the files first.');
    const { top } = twoCommits();
    for (const name of ['nope', '', '--all', 'HEAD~1..HEAD', '^HEAD', 'HEAD:same.yaml', 'f'.repeat(40)])
      expect(() => new RevisionDisk(top, name), name).toThrow(/does not know the revision .* Name a branch/);
    writeFiles(top, { 'inner/.git/config': '' });
    expect(() => new RevisionDisk(join(top, 'inner'), 'HEAD')).toThrow('Check that "git log" works there');
    vi.stubEnv('PATH', project());
    expect(() => new RevisionDisk(top, 'HEAD')).toThrow('git is not on the PATH. Install it');
  });

  test('a shallow clone', () => {
    const top = cloneOf(twoCommits().url, '--depth=1');
    expect(() => new RevisionDisk(top, 'HEAD~1')).toThrow('"git fetch --unshallow"');
    git(top, 'fetch', '--unshallow');
    expect(new RevisionDisk(top, 'HEAD~1').textFile(join(top, 'app/a.yaml')).text).toBe('first');
  });

  test.each(['blob:none', 'tree:0'])('a partial clone with %s, for which nothing is fetched', (filter) => {
    const { url, first } = twoCommits();
    const top = cloneOf(url, `--filter=${filter}`);
    const read = (name) => new RevisionDisk(top, first).textFile(join(top, name)).text;
    const before = stateOf(top);
    expect(() => read('app/a.yaml')).toThrow(`Run "git diff --stat ${first.slice(0, 12)}"`);
    expect(() => new RevisionDisk(top, 'f'.repeat(40))).toThrow('git does not know');
    if (filter === 'blob:none') expect(read('same.yaml')).toBe('same');
    expect(stateOf(top)).toEqual(before);
    git(top, 'diff', '--stat', first);
    expect(read('app/a.yaml')).toBe('first');
  });
});

test('the remotes are those that git lists', () => {
  const top = repository();
  git(top, 'remote', 'add', 'origin', 'git@git.example:team/platform.git');
  git(top, 'remote', 'set-url', '--add', 'origin', 'https://git.example/a b#c;d');
  git(top, 'remote', 'add', 'my.fork', 'https://git.example/fork?a=b');
  git(top, 'config', 'submodule.base.url', 'https://git.example/base');
  git(top, 'config', 'remote.pushDefault', 'origin');
  const listed = git(top, 'config', '--get-regexp', '^remote\\..*\\.url$').replace(/^\S+ /gm, '');
  expect(gitOn(LOCAL_DISK).remotesOf(top)).toEqual(listed.split('\n'));
});
