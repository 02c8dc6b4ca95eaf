import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { CHECKOUT, checkJson } from './project';

const FOLDER = join(CHECKOUT, 'test/cases');

/** Small workspaces modelled on public incident reports. expected.json is model-labelled. */
export const CASES = Object.entries(JSON.parse(readFileSync(join(FOLDER, 'expected.json'), 'utf8'))).map(
  ([name, expected]) => {
    const folder = join(FOLDER, name);
    const names = readdirSync(folder, { recursive: true }).filter((file) => statSync(join(folder, file)).isFile());
    const files = Object.fromEntries(
      names.map((file) => [file.replaceAll('\\', '/'), readFileSync(join(folder, file), 'utf8')]),
    );
    return { name, folder, files, expected, needsHelm: 'chart/Chart.yaml' in files };
  },
);

export async function expectCase({ folder, expected }) {
  const findings = await checkJson(folder, expected.helmValues ? ['--helm-values', expected.helmValues] : []);
  const trouble = findings.filter(({ severity }) => severity !== 'info');
  expect(trouble.filter(({ rule }) => expected.expect === 'quiet' || !rule.startsWith(`${expected.family}/`))).toEqual(
    [],
  );
  if (expected.expect === 'quiet') return;
  const [file, line] = expected.near.split(':');
  const near = (expected.expect === 'info' ? findings : trouble).filter(
    (finding) => finding.file === file && Math.abs(finding.line - Number(line)) <= 2,
  );
  expect(near).not.toEqual([]);
}
