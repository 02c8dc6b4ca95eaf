import { setMaxListeners } from 'node:events';
import { devNull } from 'node:os';
import { dirname, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import QuickLRU from 'quick-lru';
import { LOCAL_DISK } from '../files/local-disk';
import { findProgram, withoutWorkingFolder } from '../files/programs';
import type { Skip } from '../model/build';
import { LIMITS } from '../syntax/limits';
import { blockedRequest, OFFLINE } from './offline';
import { hasLowPriority } from './priority';
import { guarded } from './temporary';
import { startProgram } from './spawner';
import { observe } from '../cache/observations';

export type ToolResult = { text: string } | { stderr: string; stdout: string } | Skip;

const LONGEST_FAILURE = 600;
const DOWNLOAD_SECONDS = 180;
/** A fifth of a short run of a Go program goes to collecting garbage. */
const FEWER_COLLECTIONS = '300';

/** The arguments with which each only prints its version. */
const VERSION_ARGUMENTS = {
  helm: ['version'],
  kustomize: ['version'],
  kubectl: ['version', '--client'],
  git: ['version'],
  helmfile: ['--version'],
};
export type Tool = keyof typeof VERSION_ARGUMENTS;

/** Each tool with a folder in which it has lately run. It is forgotten, because a shim's version can be changed. */
const working = new QuickLRU<string, true>({ maxSize: 1000, maxAge: 30_000 });

const located = new QuickLRU<string, string>({ maxSize: 100, maxAge: 200 });

export interface Running {
  /** The one that the work is for. A version manager's shim looks from there for the version to run. */
  folder: string;
  input?: string;
  /** It keeps the network and the user's plugins, which some chart repositories need, and gets longer. */
  mayDownload?: boolean;
  /** Over the user's own. */
  env?: NodeJS.ProcessEnv;
}

/** The path of its program. */
export function locate(tool: Tool): string | undefined {
  const key = `${tool} ${process.env.PATH}`;
  // A tool that was missing may be installed at any moment.
  const program = located.get(key) ?? findProgram(tool, process.env);
  if (program !== undefined && !located.has(key)) located.set(key, program);
  observe('program', tool, () => program ?? '');
  return program;
}

export const isInstalled = (tool: Tool): boolean => locate(tool) !== undefined;

/** What it prints when asked in this folder. Undefined if it cannot run. */
export async function versionOf(tool: Tool, folder: string): Promise<string | undefined> {
  const result = await runTool(tool, VERSION_ARGUMENTS[tool], new AbortController().signal, { folder });
  return result && 'text' in result ? result.text : undefined;
}

/** Runs one of the user's own programs. Undefined if it is not installed. It gives `stderr` only if it can run at all. */
export async function runTool(
  tool: Tool,
  args: string[],
  signal: AbortSignal,
  running: Running,
): Promise<ToolResult | undefined> {
  const program = locate(tool);
  if (program === undefined) return undefined;
  const run = (some: string[]): Promise<ToolResult> => runProgram(tool, program, some, signal, running);
  const key = `${program} ${running.folder}`;
  const result = await run(args);
  if ('text' in result) working.set(key, true);
  if (!('stderr' in result)) return result;
  if (!working.has(key)) {
    const version = await run(VERSION_ARGUMENTS[tool]);
    if ('skipped' in version) return version;
    if ('stderr' in version) return cannotRun(tool, oneLine(stripVTControlCharacters(version.stderr)));
    working.set(key, true);
  }
  return (running.mayDownload ? undefined : blockedRequest(result.stderr)) ?? result;
}

const cannotRun = (tool: Tool, reason: string): Skip => ({
  skipped: `${tool} could not run (${reason})`,
  cause: 'tool',
});

/** A build may be for a folder that exists only in its copy. */
const existingFolder = (path: string): string =>
  LOCAL_DISK.isFolder(path) || dirname(path) === path ? path : existingFolder(dirname(path));

async function runProgram(
  tool: Tool,
  program: string,
  args: string[],
  signal: AbortSignal,
  { folder, input = '', mayDownload, env }: Running,
): Promise<ToolResult> {
  if (signal.aborted) return cannotRun(tool, 'ABORT_ERR');
  const seconds = mayDownload ? DOWNLOAD_SECONDS : LIMITS.renderSeconds;
  const { exit, stop } = startProgram({
    program,
    args,
    cwd: existingFolder(folder),
    env: withoutWorkingFolder({
      GOGC: FEWER_COLLECTIONS,
      ...process.env,
      ...(mayDownload ? { KUBECONFIG: devNull } : OFFLINE),
      ...env,
    }),
    input,
    seconds,
    mostCharacters: LIMITS.fileBytes,
    hasLowPriority: hasLowPriority(signal),
  });
  // One signal may stand over many programs.
  setMaxListeners(0, signal);
  signal.addEventListener('abort', stop);
  const how = await guarded(stop, () => exit);
  signal.removeEventListener('abort', stop);
  switch (how.type) {
    case 'too slow':
      return { skipped: `${tool} took more than ${seconds} seconds` };
    case 'too much output':
      return { skipped: `its output is larger than ${LIMITS.fileBytes / 2 ** 20} MiB` };
    case 'not started':
      return cannotRun(tool, how.code);
    case 'ended': {
      const { code, killedBy, stdout, stderr } = how;
      if (code === 0) return { text: stdout };
      return stderr.trim() ? { stdout, stderr } : cannotRun(tool, killedBy ?? `exit code ${code}`);
    }
  }
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim().replace(/\.$/, '').slice(0, LONGEST_FAILURE);

/** What a program said, on one line and with paths from `folder`. */
export function explain(program: string, stderr: string, folder: string): string {
  const said = stderr
    .slice(Math.max(0, stderr.search(/^error: /im)))
    .replace(/^error: |Use --debug flag.*/gim, '')
    .replaceAll(folder + sep, '')
    // Our paths have their drive letter in lower case.
    .replaceAll(folder.replace(/^\w:/, (drive) => drive.toUpperCase()) + sep, '');
  return oneLine(`${program} says: ${said}`);
}

/** In what helm or kustomize prints. */
export const FROM_A_YAML_PARSER = /(?<!\.)yaml: |YAML|unmarshal/;
