// The baselines of one `check`: refusing those that cannot be used, and writing them anew.
import { mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Baseline, Baselines, isLinkedOut, isOfGap, realFolder } from './baselines';
import type { Workspace } from './workspace';
import { BASELINE_FILE, formatBaseline, keyOf, merged, total, type BaselineEntry } from '../config/baseline-file';
import { skipIn, type Build } from '../model/build';
import { fileUri, isInside, pathOf, STDIN_NAME } from '../model/uris';
import { lineBreakOf } from '../syntax/text';
import { counted } from '../model/wording';
import type { Inputs } from './inputs';
import { withLock } from './lock';
import { withOnDemand } from './on-demand';
import { reachedBy } from './reached';
import { createFile, replaceFile } from './replace-file';
import { displayPath } from './results';

export interface BaselineRun {
  workspace: Workspace;
  baselines: Baselines;
  inputs: Inputs;
  note(message: string): void;
  /** Renders what the inputs take part in. Returns the files to report on. */
  render(): Promise<string[]>;
  /** The builds that the run was not given. */
  neighbours(): readonly Build[];
  /** A workspace of its own with all the files of a folder, and the renders that read some of them. */
  widenedTo(folder: string, uris: string[]): Promise<Workspace>;
}

const shown = ({ path }: Baseline): string => displayPath(fileUri(path));

/** Stands for the files of each named folder, which may have none left. */
const homesOf = ({ namedUris, folderUris }: Inputs): string[] => [
  ...namedUris,
  ...folderUris.map((folder) => `${folder}/${BASELINE_FILE}`),
];

/** Throws if a baseline of the inputs, or of these files, cannot be used. */
export function requireUsable(
  { workspace, baselines, inputs }: BaselineRun,
  uris: readonly string[],
  mayBeAbsent: boolean,
): void {
  for (const uri of [...homesOf(inputs), ...uris]) {
    const baseline = baselines.for(uri);
    if (!baseline?.fault) continue;
    const fault = `The baseline ${shown(baseline)} ${baseline.fault}.`;
    if (baseline.isOutside) throw new Error(fault);
    if (workspace.view.disk.answersTo(baseline.path))
      throw new Error(`${fault}${mayBeAbsent ? ' It was left as it is.' : ''}`);
    if (!mayBeAbsent) throw new Error(`${fault} --update-baseline writes it.`);
  }
}

/** Records the findings of these files, and those that they have once they are opened or named. */
export async function updateBaselines(run: BaselineRun, uris: readonly string[]): Promise<void> {
  const { workspace, baselines, inputs } = run;
  const fallback = join(projectFolder(workspace), BASELINE_FILE);
  const found = new Map<Baseline, BaselineEntry[]>();
  for (const uri of [...homesOf(inputs), ...uris]) {
    const baseline = baselines.for(uri);
    if (baseline) found.set(baseline, []);
  }
  const tried = new Map<Build, boolean>();
  const record = (files: readonly string[]): void => {
    const seen = new Map<Baseline, BaselineEntry[]>();
    for (const uri of files) {
      const findings = workspace.findings(uri);
      if (findings.length === 0) continue;
      const baseline = baselines.for(uri, fallback)!;
      if (!seen.has(baseline)) seen.set(baseline, []);
      seen.get(baseline)!.push(...baselines.entriesOf(baseline, uri, findings));
    }
    for (const [baseline, entries] of seen) found.set(baseline, [...(found.get(baseline) ?? []), ...merged(entries)]);
    for (const build of workspace.builds.all) tried.set(build, isRendered(workspace, build));
  };
  record(uris);
  const named = workspace.view.uris.filter((uri) => inputs.includes(uri));
  await withOnDemand(workspace, named, async () => record(await run.render()));
  await run.render();
  if (found.size === 0) found.set(baselines.for(homesOf(inputs)[0]!, fallback)!, []);

  for (const [baseline, entries] of found) {
    const isJudged = judgedIn(run, baseline, tried);
    const keptOf = ({ entries }: Baseline): BaselineEntry[] =>
      entries.filter((entry) => !isOfGap(entry) && !isJudged(entry));
    const now = merged([...keptOf(baseline), ...entries], Math.max);
    const counts = new Map(now.map((entry) => [keyOf(entry), entry.count]));
    const unseen = baseline.entries.filter((entry) => entry.count > (counts.get(keyOf(entry)) ?? 0));
    const fartherOut = await foundFartherOut(run, baseline, unseen);
    await write(run, baseline, (current) => merged([...keptOf(current), ...entries, ...fartherOut], Math.max));
  }
  baselines.reload();
}

/** Those that show only beside files which the run was not given, as a claim's does beside its volume. */
async function foundFartherOut(
  run: BaselineRun,
  baseline: Baseline,
  unseen: BaselineEntry[],
): Promise<BaselineEntry[]> {
  const uris = [...new Set(unseen.map(({ file }) => fileUri(resolve(baseline.folder, file))))];
  const folder = run.workspace.view.git.repositoryOf(baseline.folder) ?? baseline.folder;
  if (uris.length === 0 || run.inputs.includes(fileUri(folder))) return [];
  const workspace = await run.widenedTo(folder, uris);
  const wider = new Baselines(workspace);
  const shownIn = new Set([...uris, ...reachedBy(workspace, workspace.builds.wantedFor(uris))]);
  const found = merged([...shownIn].flatMap((uri) => wider.entriesOf(baseline, uri, workspace.findings(uri))));
  const counts = new Map(unseen.map((entry) => [keyOf(entry), entry.count]));
  return found.flatMap((entry) => {
    const before = counts.get(keyOf(entry));
    return before ? { ...entry, count: Math.min(before, entry.count) } : [];
  });
}

function isRendered({ renders }: Workspace, { id }: Build): boolean {
  const render = renders.latest(id);
  return render?.succeeded === true && !skipIn(render.rendering);
}

/** Whether the run would have seen an entry's finding, so that it is gone if the run did not. */
function judgedIn(
  { workspace, inputs, neighbours }: BaselineRun,
  baseline: Baseline,
  tried: ReadonlyMap<Build, boolean>,
): (entry: BaselineEntry) => boolean {
  const { disk } = workspace.view;
  const named = new Map(inputs.namedUris.map((uri) => [baseline.nameOf(uri), uri]));
  const folders = inputs.folderUris.map((uri) => ({ uri, real: fileUri(realFolder(disk, pathOf(uri))) }));
  const rendered = new Map([...tried].map(([build, isDone]) => [baseline.nameOfBuild(build), isDone]));
  /** An overlay that others build on may have been left unrendered, and so may a values file outside the inputs. */
  const isLeftOut = (name: string): boolean => {
    if (rendered.has(name)) return !rendered.get(name);
    const paths = baseline.filesOfBuild(name);
    return (
      paths.every((path) => disk.answersTo(path)) &&
      !paths.every((path) => folders.some(({ real }) => isInside(fileUri(path), real)))
    );
  };
  return ({ file, deployment }) => {
    const real = fileUri(resolve(baseline.folder, file));
    const folder = file === STDIN_NAME ? undefined : folders.find((each) => isInside(real, each.real));
    const uri = named.get(file) ?? (folder && folder.uri + real.slice(folder.real.length));
    if (uri === undefined) return false;
    if (!workspace.files.has(uri)) return true;
    const others = neighbours().filter((build) => !build.onlyFor && build.reads(uri));
    const builds = [...workspace.builds.wantedFor([uri]), ...others];
    return builds.every((build) => isRendered(workspace, build)) && !isLeftOut(deployment);
  };
}

/** Where a first baseline is found from every file of the run, whatever the working folder is then. */
function projectFolder({ view }: Workspace): string {
  const root = pathOf(view.roots[0]!);
  return view.git.repositoryOf(root) ?? (isInside(fileUri(root), fileUri(process.cwd())) ? process.cwd() : root);
}

/** Another run may have written the file since this one read it, so the entries are worked out from what is there now. */
async function write(
  run: BaselineRun,
  baseline: Baseline,
  entriesFrom: (current: Baseline) => BaselineEntry[],
): Promise<void> {
  const { path } = baseline;
  const { disk } = run.workspace.view;
  try {
    if (isLinkedOut(disk, path)) throw new Error('a symbolic link points outside the repository');
    mkdirSync(dirname(path), { recursive: true });
    await withLock(path, () => {
      const current = new Baseline(disk, path);
      if (current.fault && disk.answersTo(path)) throw new Error(`it ${current.fault}`);
      const [entries, before] = [entriesFrom(current), current.text];
      const text = formatBaseline(entries).replaceAll('\n', lineBreakOf(before ?? '\n'));
      if (text !== before) (before === undefined ? createFile : replaceFile)(path, Buffer.from(text));
      run.note(
        `${shown(baseline)} lists ${counted(total(entries), 'finding')}; it listed ${total(current.entries)} before.`,
      );
    });
  } catch (cause) {
    throw new Error(`The baseline ${shown(baseline)} was not written: ${(cause as Error).message}.`, { cause });
  }
}
