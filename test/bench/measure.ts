import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function row(work, ours, theirs, unit, goal?) {
  const show = (value) => `${Number(value.toPrecision(3))} ${unit}`;
  const verdict = goal === undefined ? '' : `${goal}× ${ours / theirs <= goal ? 'met' : 'missed'}`;
  console.log(`| ${work} | ${show(ours)} | ${show(theirs)} | ${(ours / theirs).toFixed(2)}× | ${verdict} |`);
}

/** The two take turns, so that a change in the machine's load falls on both. */
export async function inTurns(rounds, ...measures) {
  const results = measures.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, measure] of measures.entries()) results[index].push(await measure());
  return results;
}

export async function wallTime(command, args) {
  const start = performance.now();
  const [status] = await once(spawn(command, args, { stdio: ['ignore', 'ignore', 'inherit'] }), 'exit');
  if (status !== 0 && status !== 1) throw new Error(`${command} ${args.join(' ')} exited with ${status}`);
  return performance.now() - start;
}

export const residentMegabytes = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;
