import { basename } from 'node:path';
import { inTurns, median, row, wallTime } from './measure';

const PARSE_ONLY = `
const { readdirSync, readFileSync } = require('node:fs');
const { parseAllDocuments } = require('yaml');
for (const name of readdirSync(process.argv[1], { recursive: true })) {
  if (/\\.(ya?ml|json)$/.test(name)) parseAllDocuments(readFileSync(process.argv[1] + '/' + name, 'utf8'));
}`;

export async function benchCheck(folders) {
  for (const folder of folders) {
    const times = await inTurns(
      15,
      () => wallTime(process.execPath, ['dist/cli.js', 'check', folder]),
      () => wallTime(process.execPath, ['-e', PARSE_ONLY, folder]),
    );
    row(
      `\`leadline check\` on ${basename(folder)}, beside only \`parseAllDocuments\``,
      ...times.map(median),
      'ms',
      0.45,
    );
  }
}
