import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { leadline } from './project';

/** Checks a folder. Each finding is given as its file, its rule and the text that it underlines. */
export async function checked(cwd, args = [], env = {}) {
  const { stdout, stderr, status } = await leadline(['check', '--format', 'json', ...args], { cwd, env });
  if (!stdout) throw new Error(stderr);
  const { findings, deployments } = JSON.parse(stdout);
  const sightings = findings.map(({ file, line, column, endColumn, rule }) => {
    const text = readFileSync(join(cwd, file), 'utf8').split('\n')[line - 1];
    return `${file} ${rule} ${text.slice(column - 1, endColumn - 1)}`;
  });
  return { sightings, findings, states: deployments.map(({ state }) => state), status, stderr };
}
