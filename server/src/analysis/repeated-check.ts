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
import { digestOf } from '../cache/digest';

/** They say where the caches and the catalogue are, and how large a file fits in the heap. */
const VARIABLES = /^(LEADLINE_|XDG_|(LOCAL)?APPDATA$|NODE_OPTIONS$)/;

const MARK_LENGTH = 4;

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
  const contents = earlier && (await contentsIfSame(JSON.parse(earlier)));
  const known = contents && cache.get(['check', key, earlier, contents.digest]);
  if (known) return JSON.parse(known.toString()) as Checked;

  const { result, observations } = await observing(check);
  if (observations) {
    const read = new Contents();
    const text = JSON.stringify(
      observations.map(([question, subject, answer]) => [question, subject, read.markOf(question, answer)]),
    );
    cache.set(['check', key, text, read.digest], Buffer.from(JSON.stringify(result)));
    cache.set(['observations', key], Buffer.from(text));
  }
  return result;
}

/**
 * One hash of all the files that have been read. The observations can be opened without those files, so of a file's
 * content they keep only a few characters of this, which tell nothing to someone who lacks the files before it.
 */
class Contents {
  digest = '';

  markOf(question: string, answer: string): string {
    if (question !== 'textFile' && question !== 'bytes') return answer;
    this.digest = digestOf(this.digest + answer);
    return this.digest.slice(0, MARK_LENGTH);
  }
}

/** Undefined if an answer has changed. */
async function contentsIfSame(observations: readonly Observation[]): Promise<Contents | undefined> {
  const contents = new Contents();
  for (const [question, subject, mark] of observations) {
    const now = question === 'tool' ? await answerOfTool(subject) : answerTo(question, subject);
    if (now === undefined || contents.markOf(question, shortened(now)) !== mark) return undefined;
  }
  return contents;
}

function answerTo(question: string, subject: string): string | Uint8Array | undefined {
  if (question === 'program') return locate(subject as Tool) ?? '';
  if (question === 'time') return String(statSync(subject, { throwIfNoEntry: false })?.mtimeMs);
  return answerOf(LOCAL_DISK, question, subject);
}
