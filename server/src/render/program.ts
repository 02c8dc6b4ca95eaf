// Runs one program to its end. This file is also all that the spawner's process loads.
import { constants, setPriority } from 'node:os';
import { crossSpawn } from '../libraries';

export interface Invocation {
  program: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  input: string;
  seconds: number;
  /** For each of its two outputs. */
  mostCharacters: number;
  hasLowPriority?: boolean;
}

export type Exit =
  | { type: 'ended'; code: number | null; killedBy: string | null; stdout: string; stderr: string }
  | { type: 'not started'; code: string }
  | { type: 'too slow' | 'too much output' };

export interface Started {
  exit: Promise<Exit>;
  stop(): void;
}

/** Not the lowest, with which a busy machine would keep a program past its time limit. */
function lowerPriority(pid: number): void {
  try {
    setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It has ended, or has a lower one already.
  }
}

export function start({
  program,
  args,
  cwd,
  env,
  input,
  seconds,
  mostCharacters,
  hasLowPriority,
}: Invocation): Started {
  // Unlike Node's own spawn, this one starts .cmd and .bat files on Windows.
  const child = crossSpawn()(program, args, { cwd, env, windowsHide: true });
  if (hasLowPriority && child.pid) lowerPriority(child.pid);
  let end!: (exit: Exit) => void;
  const exit = new Promise<Exit>((resolve) => {
    end = (how) => {
      clearTimeout(waiting);
      child.kill('SIGKILL');
      for (const stream of [child.stdout, child.stderr]) stream?.destroy();
      resolve(how);
    };
  });
  const waiting = setTimeout(() => end({ type: 'too slow' }), seconds * 1000);
  const said = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]?.setEncoding('utf8').on('data', (chunk: string) => {
      said[name] += chunk;
      if (said[name].length > mostCharacters) end({ type: 'too much output' });
    });
  }
  child.on('error', ({ code }: NodeJS.ErrnoException) => end({ type: 'not started', code: String(code) }));
  child.on('close', (code, killedBy) => end({ type: 'ended', code, killedBy, ...said }));
  // It may end without reading.
  child.stdin?.on('error', () => {}).end(input);
  return { exit, stop: () => end({ type: 'not started', code: 'ABORT_ERR' }) };
}
