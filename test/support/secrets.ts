// Marked secret values, and the slips that bring a line into a report.
import { expect } from 'vitest';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { leadline } from './project';

/** Every marked value has one of these in each of its words, so that a part of one is noticed too. */
export const MARK = /Zq7|zqmark/i;

const SLIPS = [
  (line) => line.slice(line.startsWith('  ') ? 2 : 0),
  (line) => line.trimStart(),
  (line) => ` ${line}`,
  (line) => `    ${line}`,
  (line) => `\t${line}`,
  (line) => line.replace(': ', ':'),
  (line) => line.replace(': ', ' '),
  (line) => line.replace(': ', '='),
  (line) => line.replace(': ', '; '),
  (line) => line.replace('=', ': '),
  (line) => line.replace('=', ' '),
  (line) => line.replace(/: (.+)/, ': "$1'),
  (line) => line.replace(/: (.+)/, ': “$1”'),
  (line) => line.replace(/: (.+)/, ': [$1]'),
  (line) => line.replace(/: (.+)/, ': {$1}'),
  (line) => line.replace(/: (.+)/, ': [$1'),
  (line) => line.replace(/: (.+)/, ': *$1'),
  (line) => line.replace(/: (.+)/, ': @$1'),
  (line) => line.replace(/: (.+)/, ': !$1'),
  (line) => line.replace(/: (.+)/, ': $1: $1'),
  (line) => line.replace(/\S/, '- $&'),
  (line) => line.replace('- ', ''),
  (line) => line.replace(/(\w)(\w):/, '$2$1:'),
  (line) => `${line}\n${line}`,
];

/** The text with each slip on each line. */
export function withSlips(text) {
  const lines = text.split('\n');
  const slipped = lines.flatMap((line, index) => SLIPS.map((slip) => lines.with(index, slip(line)).join('\n')));
  return [...new Set(slipped)];
}

/** Runs a check in each format, and one that writes a baseline. Returns the findings. */
export async function expectNoLeak(cwd, formats = ['text', 'sarif']) {
  const leaksIn = (text) => text.split('\n').filter((line) => MARK.test(line));
  const outputOf = async (...args) => {
    const { stdout, stderr } = await leadline(['check', ...args], { cwd });
    expect(leaksIn(stdout + stderr), args.join(' ')).toEqual([]);
    return stdout;
  };
  for (const format of formats) await outputOf('--format', format);
  // JSON also lists what the baseline knows.
  const { findings } = JSON.parse(await outputOf('--format', 'json', '--update-baseline', '--baseline', 'known.json'));
  expect(leaksIn(readFileSync(join(cwd, 'known.json'), 'utf8'))).toEqual([]);
  return findings;
}
