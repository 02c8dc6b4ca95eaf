// What the tests of Chainsaw, KUTTL and the Kyverno CLI take other files for.
import { select, stringAt, type Value } from '../../data';
import type { Files } from '../../model/files';
import { folderOf, isInside, nameOf } from '../../model/uris';
import { childrenOf } from '../helm/chart';
import { documentsOf } from '../sources';
import { filesAt, uriFrom, type Naming } from './naming';

/** The names under which these tools look for their tests and settings. */
export const TEST_FILE = /^((chainsaw|kuttl|kyverno)-test|\.chainsaw|\d+-[^.]+)\.ya?ml$/;
export const TEST_API = /apiVersion["']?: *["']?(chainsaw\.kyverno\.io|kuttl\.dev|cli\.kyverno\.io)\//;

/** In a folder of numbered steps, KUTTL and Chainsaw compare the cluster with these files, and apply the others. */
const ASSERTING_STEP = /(^|\/)(\d+-|\d+-[^/.]+\/)(assert|errors)(-[^/.]+)?\.ya?ml$/;
const STEP = /(?:^|\/)(\d+)-[^/.]+\.ya?ml$/;
const OWN_STEP = /^\d+-[^/.]+\.ya?ml$/;
const STEP_OF_SUITE = /^[^/]+\/\d+-[^/.]+\.ya?ml$/;

const CHAINSAW_OPERATIONS: Record<string, Naming['use']> = {
  apply: 'manifest',
  create: 'manifest',
  update: 'manifest',
  patch: 'patch',
  assert: 'assertion',
  error: 'assertion',
  delete: 'sample',
};

const pathsAt = (data: Value, ...patterns: string[]): string[] =>
  patterns
    .flatMap((pattern) => select(data, pattern))
    .flatMap(({ value }) => (typeof value === 'string' && value ? value : []));

/** @param top The folder of the repository, from which a suite is most often run. */
export function namingsOfTest(files: Files, uri: string, top: string): Naming[] {
  const folder = folderOf(uri);
  const documents = documentsOf(files, uri).filter(({ data }) => data);
  const isTest = documents.every(({ data }) => TEST_API.test(`apiVersion: ${stringAt(data, 'apiVersion')}`));
  const itself: Naming = { folder, matches: (path) => path === nameOf(uri), owner: 'test' };
  // A test may apply what is really deployed, so it owns only what lies in a folder of its own.
  const owned = (naming: Naming): Naming =>
    folder !== top && isInside(`${naming.folder}/file`, folder) ? { ...naming, owner: 'test' } : naming;
  const stepsIn = (home: string, pattern: RegExp): Naming[] =>
    home === top ? [] : [{ folder: home, matches: (path) => pattern.test(path), owner: 'test' }];
  const named = documents.flatMap(({ data }) => {
    switch (`${stringAt(data, 'kind')}.${stringAt(data, 'apiVersion')?.split('/')[0]}`) {
      case 'Test.chainsaw.kyverno.io':
      case 'StepTemplate.chainsaw.kyverno.io':
        return chainsawNamings(data, folder).map(owned);
      case 'Configuration.chainsaw.kyverno.io':
        return numberedSteps(files, folder);
      case 'TestSuite.kuttl.dev': {
        const suites = pathsAt(data, 'testDirs.*').flatMap((path) => [uriFrom(folder, path), uriFrom(top, path)]);
        return [
          ...[folder, ...suites].flatMap((suite) => numberedSteps(files, suite)),
          ...suites.flatMap((suite) => stepsIn(suite, STEP_OF_SUITE)),
        ];
      }
      case 'TestStep.kuttl.dev':
      case 'TestAssert.kuttl.dev':
        // KUTTL runs every folder beside this one as a test too.
        return [
          ...numberedSteps(files, folderOf(folder)),
          ...kuttlNamings(data, folder).map(owned),
          ...stepsIn(folder, OWN_STEP),
        ];
      case 'Test.cli.kyverno.io':
        return kyvernoNamings(data, folder).map((naming) => (naming.use === 'sample' ? owned(naming) : naming));
      default:
        return [];
    }
  });
  return isTest ? [itself, ...named] : named;
}

function chainsawNamings(test: Value, folder: string): Naming[] {
  const applied: string[] = [];
  return ['spec.steps.*.*.*.*.file', 'spec.*.*.*.file']
    .flatMap((pattern) => select(test, pattern))
    .flatMap(({ path, value }) => {
      const use = CHAINSAW_OPERATIONS[String(path.at(-2))];
      if (!use || typeof value !== 'string' || !value) return [];
      const before = path.at(-2) === 'apply' ? [...applied] : [];
      if (use === 'manifest') applied.push(uriFrom(folder, value));
      return ownOnly({ ...filesAt(folder, value), use, hasBindings: true, appliedBefore: () => before }, folder);
    });
}

function numberedSteps(files: Files, folder: string): Naming[] {
  const isApplying = (path: string): boolean => STEP.test(path) && !ASSERTING_STEP.test(path);
  const numberOf = (uri: string): number => Number(STEP.exec(nameOf(uri))?.[1]);
  const appliedBefore = (uri: string): string[] =>
    childrenOf(files, folderOf(uri)).filter((other) => isApplying(nameOf(other)) && numberOf(other) < numberOf(uri));
  return [
    { folder, isImplied: true, use: 'assertion', matches: (path) => ASSERTING_STEP.test(path) },
    { folder, isImplied: true, use: 'manifest', matches: isApplying, appliedBefore },
  ];
}

function kuttlNamings(step: Value, folder: string): Naming[] {
  const named = (use: Naming['use'], ...patterns: string[]): Naming[] =>
    pathsAt(step, ...patterns)
      .flatMap((path) => [path, `${path}/*`])
      .map((path) => ({ ...filesAt(folder, path), use }));
  return [...named('manifest', 'apply.*', 'apply.*.file'), ...named('assertion', 'assert.*', 'error.*')];
}

function kyvernoNamings(test: Value, folder: string): Naming[] {
  const results = ['patchedResource', 'patchedResources', 'generatedResource'].map((key) => `results.*.${key}`);
  const inputs = ['resources.*', 'targetResources.*', 'results.*.cloneSourceResource'];
  return [
    ...pathsAt(test, ...results).map((path): Naming => ({ ...filesAt(folder, path), use: 'assertion' })),
    ...pathsAt(test, ...inputs).flatMap((path) => ownOnly({ ...filesAt(folder, path), use: 'sample' }, folder)),
  ];
}

/** A test may take what is really deployed as its input, so only the files in its own folder are mere samples. */
function ownOnly(naming: Naming, folder: string): Naming[] {
  return naming.use !== 'sample' || naming.folder === folder ? [naming] : [];
}
