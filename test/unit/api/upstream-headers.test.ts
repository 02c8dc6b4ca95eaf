// A new Kubernetes release is compared with the functions that these headers name.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const FOLDER = new URL('../../../server/src/kubernetes/api/validation/', import.meta.url);
const FOLLOWS = /^\/\/ Follows (pkg|plugin|staging|vendor)\/\S+\.go: \w+(\.\w+)?(, \w+(\.\w+)?)*\.$/;
const FOLLOW_NOTHING = [
  'all.ts',
  'expressions/types.ts',
  'kind-checks.ts',
  'pod/parts.ts',
  'root-field.ts',
  'validate.ts',
];

/** The comment lines that open a file. An indented line continues the one before it. */
function headerOf(file: string): string[] {
  const text = readFileSync(new URL(file, FOLDER), 'utf8').replace(/\r?\n\/\/ {3}/g, ' ');
  return /^(\/\/.*\r?\n)*/.exec(text)![0].match(/.+/g) ?? [];
}

function namesUpstream(file: string): boolean {
  const lines = headerOf(file).filter((line) => line.startsWith('// Follows '));
  return lines.length > 0 && lines.every((line) => FOLLOWS.test(line));
}

test('each validation file names the upstream functions that it follows, or says what its job is', () => {
  const files = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => file.replaceAll('\\', '/'));
  expect(files.filter((file) => !namesUpstream(file)).sort()).toEqual(FOLLOW_NOTHING);
  expect(FOLLOW_NOTHING.filter((file) => headerOf(file).length === 0)).toEqual([]);
});
