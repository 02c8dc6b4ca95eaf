// Which build of a tool would run, so that no output of another one is taken for its own.
import { statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import QuickLRU from 'quick-lru';
import { observe } from '../cache/observations';
import { LOCAL_DISK } from '../files/local-disk';
import { locate, versionOf, type Tool } from './run';

/** Each of the tools is several times as large, and a shim that has a tool's name is far smaller. */
const SMALLEST_TOOL = 4 * 2 ** 20;

/** Where asdf, mise, aqua, proto, Hermit and helmenv are told which version holds in a folder. */
const VERSION_FILE =
  /^(\.tool-versions|\.?(mise|rtx)(\..*)?|\.?aqua(\.ya?ml)?|\.prototools|\.config|\.hermit|\.(helm|kustomize|kubectl)-version)$/;

/** An editor stays open while a tool is upgraded. */
const identities = new QuickLRU<string, Promise<string | undefined>>({ maxSize: 1000, maxAge: 5000 });

function versionedFolder(folder: string): string {
  const hasFile = LOCAL_DISK.entriesOf(folder).some(({ name }) => VERSION_FILE.test(name) || name === '.git');
  return hasFile || dirname(folder) === folder ? folder : versionedFolder(dirname(folder));
}

/** Undefined if it cannot be run. */
export async function identityOf(tool: Tool, folder: string): Promise<string | undefined> {
  const program = locate(tool);
  if (program === undefined) return undefined;
  const real = LOCAL_DISK.realPath(program);
  const { size, mtimeMs } = statSync(real);
  const file = `${real} ${size} ${mtimeMs}`;
  const isShim = size < SMALLEST_TOOL || basename(real, extname(real)) !== tool;
  const where = isShim ? versionedFolder(folder) : '';
  const key = `${program} ${file} ${where}`;
  if (!identities.has(key)) identities.set(key, isShim ? versionOf(tool, where) : Promise.resolve(''));
  const version = await identities.get(key);
  const identity = version === undefined ? undefined : `${file} ${version}`;
  observe('tool', join(where, tool), () => identity ?? '');
  return identity;
}

/** What would be observed now. */
export async function answerOfTool(subject: string): Promise<string> {
  return (await identityOf(basename(subject) as Tool, dirname(subject))) ?? '';
}
