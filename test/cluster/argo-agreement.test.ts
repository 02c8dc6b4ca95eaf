// Leadline and real Argo CD, given the same generated Applications, ApplicationSets and AppProjects.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { expect, test, vi } from 'vitest';
import { project, writeFiles } from '../support/project';
import { SEED, seeded } from '../support/random';
import { CHARTS } from './support/argo/addresses';
import { applicationSetCases, CLUSTERS, SET_FILES } from './support/argo/application-sets';
import { applicationCases } from './support/argo/applications';
import { CHART, within } from './support/argo/folders';
import { comparable, predictions } from './support/argo/predictions';
import { report, tally, toYaml } from './support/differential';
import { callInNamespace, whyNoNamespace } from './support/network-namespace';

const JUDGE = fileURLToPath(new URL('./support/argo/judge.ts', import.meta.url));

function commit(folder) {
  const env = { PATH: process.env.PATH, HOME: folder };
  const git = (args) => execFileSync('git', args.split(' '), { cwd: folder, env });
  git('init -q -b main');
  git('add -A');
  git('-c user.name=Test -c user.email=test@example.com commit -q -m Cases');
}

/** A folder that is both a chart repository and, to Leadline, Helm's cache. */
function chartRepository() {
  const home = project(within('repository/web', CHART));
  const cwd = join(home, 'repository');
  execFileSync('helm', ['package', 'web'], { cwd });
  execFileSync('helm', ['repo', 'index', '.', '--url', CHARTS], { cwd });
  vi.stubEnv('HELM_CACHE_HOME', home);
  vi.stubEnv('LEADLINE_CACHE', project());
  return cwd;
}

function outcomeOf(real, ours) {
  const error = real.error ?? Object.values(real.applications).find((each) => each.error)?.error;
  if (ours.failure) return error ? 'fail in both' : 'differ';
  if (ours.unknown) return 'unknown';
  return !error && isDeepStrictEqual(comparable(real.applications), comparable(ours.applications)) ? 'alike' : 'differ';
}

test('Leadline renders what Argo CD renders, and fails where it fails', async ({ skip, signal }) => {
  const obstacle = whyNoNamespace();
  skip(obstacle !== undefined, obstacle);
  const [folder, charts, random] = [project(), chartRepository(), seeded(SEED)];
  const url = pathToFileURL(folder).href;
  const cases = [...applicationCases(random, url), ...applicationSetCases(random, url)];
  writeFiles(folder, { ...SET_FILES, 'argo/clusters.yaml': toYaml(...CLUSTERS) });
  for (const { name, objects, files } of cases)
    writeFiles(folder, { ...files, [`argo/${name}.yaml`]: toYaml(...objects) });
  commit(folder);

  const objects = [...CLUSTERS, ...cases.flatMap((each) => each.objects)];
  const synced = cases.filter(({ isSynced }) => isSynced).map(({ name }) => name);
  const [real, ours] = await Promise.all([
    callInNamespace(JUDGE, { objects, synced, charts }, project(), signal),
    predictions(folder),
  ]);
  const results = cases.map(({ name, title, objects: [{ spec }] }) => {
    const [argo, leadline] = [real[name], ours(`argo/${name}.yaml`)];
    return { name, title, spec, argo, leadline, outcome: outcomeOf(argo, leadline) };
  });
  const counts = tally(results.map(({ outcome }) => outcome));
  report('Argo CD', { declarations: cases.length, ...counts });
  report(
    'Argo CD, unknown',
    tally(results.flatMap(({ leadline }) => (leadline.failure ? [] : (leadline.unknown ?? [])))),
  );

  expect(results.filter(({ outcome }) => outcome === 'differ')).toEqual([]);
  expect(counts.alike).toBeGreaterThan(cases.length / 2);
  expect(counts['fail in both']).toBeGreaterThan(cases.length / 10);
  expect(counts.unknown).toBeLessThan(cases.length / 12);
});
