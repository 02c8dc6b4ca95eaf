// An analysis of a revision against one of a real checkout, with the real git, helm and kustomize.
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { displayPath } from '../../server/src/analysis/results';
import { fileUri } from '../../server/src/model/uris';
import { configMap, helmRelease, kustomization } from '../support/gitops';
import { pod } from '../support/manifests';
import { writeFiles } from '../support/project';
import { checked, cloneOf, commit, git, repository } from '../support/revisions';

const chart = (name, more = '') => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${more}`;
const TYPO = pod('dnsPolicy: Defualt');

/** Each has files with a fault, what mends it, and the ids of the builds that have it. */
const PROJECTS = {
  'plain files': {
    files: {
      'app/pod.yaml': TYPO,
      'out/pod.yaml': TYPO,
      'old/pod.yaml': TYPO,
      '.gitignore': 'out/',
      '.leadline.yaml': 'ignore: [old/]\nkubernetesVersion: "1.33"',
    },
    mended: { 'app/pod.yaml': pod('dnsPolicy: Default'), '.leadline.yaml': 'ignore: [old/, out/]', '.gitignore': '' },
    builds: [],
  },
  'an overlay': {
    files: {
      'base/kustomization.yaml': 'resources: [pod.yaml]\nconfigMapGenerator: [{name: settings, envs: [settings.env]}]',
      'base/settings.env': 'A=1',
      'base/pod.yaml': pod('dnsPolicy: Default'),
      'prod/kustomization.yaml': 'resources: [../linked]\npatches: [{path: patch.yaml, target: {kind: Pod}}]',
      'prod/patch.yaml': '- {op: replace, path: /spec/dnsPolicy, value: Defualt}',
    },
    links: { linked: 'base' },
    mended: { 'prod/kustomization.yaml': 'resources: [../base]' },
    removed: ['prod/patch.yaml', 'linked'],
    builds: ['prod/kustomization.yaml'],
  },
  'a chart': {
    files: {
      'web/Chart.yaml': chart('web', 'dependencies: [{name: lib, version: 1.0.0, repository: "file://../lib"}]'),
      'web/values.yaml': 'policy: Default',
      'web/templates/pod.yaml': pod('dnsPolicy: {{ .Values.policy }}'),
      'web/templates/map.yaml': configMap('map').replace('name: map', 'name: {{ include "lib.name" . }}'),
      'lib/Chart.yaml': chart('lib', 'type: library'),
      'lib/templates/_name.tpl': '{{- define "lib.name" }}map{{ end }}',
      'prod.yaml': 'policy: Defualt',
      '.leadline.yaml': 'helm: [{chart: web}, {chart: web, values: [prod.yaml]}]',
    },
    mended: { '.leadline.yaml': '', 'web/templates/map.yaml': configMap('map'), 'web/Chart.yaml': chart('web') },
    removed: ['prod.yaml', 'lib'],
    builds: ['web/Chart.yaml?values=prod.yaml'],
  },
  Flux: {
    files: {
      'clusters/prod/apps.yaml': kustomization('apps', './apps'),
      'apps/release.yaml': helmRelease('web', './web', { values: { policy: 'Defualt' } }),
      'web/Chart.yaml': chart('web'),
      'web/values.yaml': 'policy: Default',
      'web/templates/pod.yaml': pod('dnsPolicy: {{ .Values.policy }}'),
    },
    mended: { 'apps/map.yaml': configMap('map') },
    removed: ['apps/release.yaml', 'web'],
    builds: ['clusters/prod#HelmRelease/shop/web'],
  },
};

/** Paths in an answer lead from the working folder, or are URIs. */
const fromTop = (answer, top) =>
  JSON.parse(
    [displayPath(fileUri(top)), fileUri(top), top].reduce(
      (text, own) => text.replaceAll(own, '.'),
      JSON.stringify(answer),
    ),
  );
const errorsIn = ({ results }) => results.filter(({ severity }) => severity === 'error');

test.each(Object.entries(PROJECTS))('%s', async (_name, { files, links = {}, mended, removed = [], builds }) => {
  const top = repository(files);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(top, name));
  commit(top);
  const checkout = cloneOf(top);
  for (const name of removed) rmSync(join(top, name), { recursive: true });
  commit(top, mended);
  writeFiles(top, { 'new/map.yaml': configMap('Not_A_Name') });
  const status = git(top, 'status', '--porcelain');

  const [revision, workTree, real] = await Promise.all([checked(top, 'HEAD~1'), checked(top), checked(checkout)]);
  expect(fromTop(revision, top)).toEqual(fromTop(real, checkout));
  expect(revision.coverage.builds.filter(({ state }) => state !== 'rendered')).toEqual([]);
  expect(errorsIn(revision)).toMatchObject([
    { message: expect.stringContaining('Defualt'), builds: builds.map((id) => ({ id })), fixes: [expect.anything()] },
  ]);
  expect(errorsIn(fromTop(workTree, top)).map(({ file }) => file)).toEqual(['./new/map.yaml']);
  expect(structuredClone([revision, workTree])).toStrictEqual([revision, workTree]);
  expect(git(top, 'status', '--porcelain')).toBe(status);
});

test('a path is looked for in the revision, which is never written to', async () => {
  const top = repository({ 'gone/pod.yaml': TYPO });
  commit(top);
  rmSync(join(top, 'gone'), { recursive: true });
  writeFiles(top, { 'new.yaml': TYPO });
  expect(errorsIn(await checked(top, 'HEAD', { paths: [join(top, 'gone')] }))).toHaveLength(1);
  await expect(checked(top, 'HEAD', { paths: [join(top, 'new.yaml')] })).rejects.toThrow('does not exist');
  for (const request of [{ fix: true }, { updateBaseline: true }])
    await expect(checked(top, 'HEAD', request)).rejects.toThrow('A revision cannot be changed');
});
