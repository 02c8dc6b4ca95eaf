// Which source a declaration reads, what it copies, and the folders that it has left behind.
import { expect, test } from 'vitest';
import { configMap, gitopsFindings, kustomization, source, URL } from '../../support/gitops';
import { docs } from '../../support/manifests';

const LIVE = {
  'clusters/prod/apps.yaml': kustomization('apps', './apps'),
  'apps/kustomization.yaml': 'resources: [web/ks.yaml]\n',
  'apps/web/ks.yaml': kustomization('web', './apps/web/app'),
  'apps/web/app/a.yaml': configMap('a'),
};
const movedTo = (folder) => ({
  [`${folder}/ks.yaml`]: kustomization('old', './apps/old/app'),
  [`${folder}/app/a.yaml`]: configMap('a'),
});
const filesWithFindings = async (files) => (await gitopsFindings(files)).map(({ file }) => file);

test('a folder that nothing reaches, and whose paths are gone, is left out', async () => {
  expect(await filesWithFindings({ ...LIVE, ...movedTo('attic/old') })).toEqual([]);
});

test('so is one in which others lead to the files that have replaced theirs', async () => {
  const replaced = {
    'attic/web/ks.yaml': kustomization('former', './apps/web/app'),
    'attic/web/app/a.yaml': configMap('a'),
  };
  expect(await filesWithFindings({ ...LIVE, ...movedTo('attic/old'), ...replaced })).toEqual([]);
});

test('the same is checked among the applications, or with no root', async () => {
  expect(await filesWithFindings({ ...LIVE, ...movedTo('apps/new') })).toEqual(['apps/new/ks.yaml']);
  const rootless = { 'apps/web/app/a.yaml': configMap('a'), '.git/HEAD': '', ...movedTo('attic/old') };
  expect(await filesWithFindings(rootless)).toEqual(['attic/old/ks.yaml']);
});

test("a new cluster's wrong path is reported", async () => {
  const files = { ...LIVE, 'clusters/test/apps.yaml': kustomization('apps', './aps') };
  expect(await filesWithFindings(files)).toEqual(['clusters/test/apps.yaml']);
});

test('each cluster reads its own source of a name', async () => {
  const cluster = (name) => ({
    [`${name}/flux/config/root.yaml`]: docs(
      source('GitRepository', 'flux-system', { url: URL, ignore: `/*\n!/${name}\n` }, 'flux-system'),
      kustomization('root', `./${name}/flux`),
    ),
    [`${name}/flux/apps.yaml`]: kustomization('apps', `./${name}/apps`),
    [`${name}/apps/a.yaml`]: configMap('a'),
  });
  expect(await gitopsFindings({ ...cluster('main'), ...cluster('storage') })).toEqual([]);
});

test('an ArtifactGenerator copies from a path that is gone', async () => {
  const generator = `apiVersion: source.extensions.fluxcd.io/v1beta1
kind: ArtifactGenerator
metadata: {name: all, namespace: flux-system}
spec:
  sources: [{alias: repo, kind: GitRepository, name: flux-system}]
  artifacts:
    - name: a
      copy: [{from: '@repo/apps/web/**', to: '@artifact/'}, {from: '@repo/apps/old/', to: '@artifact/'}]
`;
  expect(await gitopsFindings({ ...LIVE, 'apps/web/app/generator.yaml': generator })).toMatchObject([
    { rule: 'gitops/missing-path', text: "'@repo/apps/old/'" },
  ]);
});
