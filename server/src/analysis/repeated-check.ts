// A check that finds all its inputs as an earlier one did has that one's result.
import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Cache } from '../cache/cache';
import { observing, shortened, type Observation } from '../cache/observations';
import { LOCAL_DISK } from '../files/local-disk';
import { answerOf } from '../files/observed-disk';
import { toolEnvironment } from '../render/cached-run';
import { locate, type Tool } from '../render/run';
import { answerOfTool } from '../render/tool-identity';
import type { Checked } from './batch';

/** They say where the caches and the catalogue are, and how large a file fits in the heap. */
const VARIABLES = /^(LEADLINE_|XDG_|(LOCAL)?APPDATA$|NODE_OPTIONS$)/;

/** @param request All that the check is told, apart from its environment. It must change nothing, and read only files. */
export async function checkUnlessRepeated(
  cache: Cache,
  request: unknown,
  check: () => Promise<Checked>,
): Promise<Checked> {
  const { version, execArgv, env } = process;
  const variables = Object.entries(env).filter(([name]) => VARIABLES.test(name));
  const key = [request, process.cwd(), homedir(), version, execArgv, variables.sort(), toolEnvironment()];
  const earlier = cache.get(['observations', key])?.toString();
  const known = earlier && (await stillHold(JSON.parse(earlier))) && cache.get(['check', key, earlier]);
  if (known) return JSON.parse(known.toString()) as Checked;

  const { result, observations } = await observing(check);
  if (observations) {
    const text = JSON.stringify(observations);
    cache.set(['check', key, text], Buffer.from(JSON.stringify(result)));
    cache.set(['observations', key], Buffer.from(text));
  }
  return result;
}

async function stillHold(observations: readonly Observation[]): Promise<boolean> {
  for (const [question, subject, answer] of observations) {
    const now = question === 'tool' ? await answerOfTool(subject) : answerTo(question, subject);
    if (now === undefined || shortened(now) !== answer) return false;
  }
  return true;
}

function answerTo(question: string, subject: string): string | Uint8Array | undefined {
  if (question === 'program') return locate(subject as Tool) ?? '';
  if (question === 'time') return String(statSync(subject, { throwIfNoEntry: false })?.mtimeMs);
  return answerOf(LOCAL_DISK, question, subject);
}
