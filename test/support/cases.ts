import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { CHECKOUT, checkJson, project } from './project';

function casesIn(parent) {
  const expectations = JSON.parse(readFileSync(join(CHECKOUT, parent, 'expected.json'), 'utf8'));
  return Object.entries(expectations).map(([name, expected]) => {
    const folder = join(CHECKOUT, parent, name);
    const names = readdirSync(folder, { recursive: true }).filter((file) => statSync(join(folder, file)).isFile());
    const files = Object.fromEntries(
      names.map((file) => [file.replaceAll('\\', '/'), readFileSync(join(folder, file), 'utf8')]),
    );
    const needsTools = Object.entries(files).some(
      ([file, text]) => /^(Chart|kustomization)\.yaml$/.test(basename(file)) || text.includes('fluxcd.io'),
    );
    return { name, folder, files, expected, needsTools };
  });
}

/** Small workspaces modelled on public incident reports. Each expected.json is model-labelled. */
export const CASES = casesIn('test/cases');
/** More of them, each with a cured twin. */
export const INCIDENTS = casesIn('test/incidents');
/** Inputs that Leadline once got wrong. `paths` is what to check in place of the folder. */
export const FAULTS = casesIn('test/faults');
/** Public reports that were chosen by symptom. `firstTry` is what a check made of each before any rule was written for it. */
export const REPORTS = casesIn('test/reports');

/**
 * Every error and warning is in the case's `files`, and one has its `words`. They are of its `family`, and that one is
 * within two lines of `near`, if these are given. A quiet case has none.
 */
export async function expectCase({ folder, files, expected }) {
  // A search of a folder leaves prose alone.
  const named = Object.keys(files).filter((file) => file.endsWith('.txt'));
  const values = expected.helmValues ? ['--helm-values', expected.helmValues] : [];
  const snapshot = expected.snapshot ? ['--snapshot', join(folder, '..', expected.snapshot)] : [];
  // In the checkout, a case's sources would be compared with its remotes, and paths looked for among the other cases.
  const copy = project();
  cpSync(folder, copy, { recursive: true });
  const findings = await checkJson(copy, [...(expected.paths ?? ['.']), ...named, ...values, ...snapshot]);
  const trouble = findings.filter(({ severity }) => severity !== 'info');
  if (expected.expect === 'quiet') return expect(trouble).toEqual([]);

  const belongs = ({ rule, file }) =>
    (!expected.family || rule.startsWith(`${expected.family}/`)) && expected.files.includes(file);
  expect(trouble.filter((finding) => !belongs(finding))).toEqual([]);
  const [file, line] = expected.near?.split(':') ?? [];
  const isNear = (finding) => !file || (finding.file === file && Math.abs(finding.line - Number(line)) <= 2);
  const telling = (expected.expect === 'info' ? findings : trouble).filter(belongs).filter(isNear);
  expect(telling.map(({ message }) => message)).toContainEqual(expect.stringMatching(new RegExp(expected.words, 'i')));
}
