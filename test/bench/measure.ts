import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { OFFLINE } from '../../server/src/render/offline';

/** For the other tools, so that a base or a schema that is remote fails and is not fetched. */
export const offlineEnv = () => ({ ...process.env, ...OFFLINE });

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function row(work, ours, theirs, unit, goal?) {
  const show = (value) => `${Number(value.toPrecision(3))} ${unit}`;
  const verdict = goal === undefined ? '' : `${goal}× ${ours / theirs <= goal ? 'met' : 'missed'}`;
  console.log(`| ${work} | ${show(ours)} | ${show(theirs)} | ${(ours / theirs).toFixed(2)}× | ${verdict} |`);
}

export function outcomeRow(work, outcome, beside, goal, isMet) {
  console.log(`| ${work} | ${outcome} | ${beside} | | ${goal}: ${isMet ? 'met' : 'missed'} |`);
}

let chosenRepeats;

export function setRepeats(count) {
  if (!Number.isInteger(count) || count < 1) throw new Error('--repeats takes a whole number above 0.');
  chosenRepeats = count;
}

/** How often a whole process is timed. */
export const repeats = (usual) => chosenRepeats ?? usual;

/** The two take turns, so that a change in the machine's load falls on both. */
export async function inTurns(rounds, ...measures) {
  const results = measures.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, measure] of measures.entries()) results[index].push(await measure());
  return results;
}

export async function wallTime(command, args, env = process.env) {
  const start = performance.now();
  const [status] = await once(spawn(command, args, { env, stdio: ['ignore', 'ignore', 'inherit'] }), 'exit');
  if (status !== 0 && status !== 1) throw new Error(`${command} ${args.join(' ')} exited with ${status}`);
  return performance.now() - start;
}

export const residentMegabytes = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;
