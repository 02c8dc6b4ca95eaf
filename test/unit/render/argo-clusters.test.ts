// The Applications that an ApplicationSet makes for clusters.
import { expect, test } from 'vitest';
import { Inputs } from '../../../server/src/analysis/inputs';
import { Workspace } from '../../../server/src/analysis/workspace';
import { application, applicationSet, configMap, gitopsFindings, REPOSITORY, saying, URL } from '../../support/gitops';
import { project } from '../../support/project';

const OVERLAYS = { 'apps/default/a.yaml': configMap('a'), 'apps/small/a.yaml': configMap('a') };
const setOf = (generator, path, namespace = 'shop') =>
  applicationSet('all', {
    generators: [generator],
    template: {
      metadata: { name: 'web-{{name}}' },
      spec: { source: { repoURL: URL, path }, destination: { server: '{{server}}', namespace } },
    },
  });
const overriding = (overlays) => ({
  merge: {
    mergeKeys: ['name'],
    generators: [
      { clusters: { values: { overlay: 'default' } } },
      { list: { elements: Object.entries(overlays).map(([name, overlay]) => ({ name, 'values.overlay': overlay })) } },
    ],
  },
});
const secret = (name) => `
  apiVersion: v1
  kind: Secret
  metadata:
    name: ${name}
    labels: {argocd.argoproj.io/secret-type: cluster}
    annotations: {kubectl.kubernetes.io/last-applied-configuration: login}
  stringData: {name: ${name}, server: "https://${name}.example", config: login}
`;

/** Each Application with the folder that it deploys and its namespace. */
async function applicationsIn(files) {
  const workspace = new Workspace({ onRuleError: expect.unreachable });
  await new Inputs([project({ ...REPOSITORY, ...OVERLAYS, ...files })]).load(workspace, { show() {} });
  workspace.survey();
  return workspace.builds.all
    .filter(({ delivery }) => delivery?.declaredBy?.kind === 'ApplicationSet')
    .map(({ title, sources, namespace }) => `${title} ${/apps\/(\w+)/.exec(sources.join())?.[1]} ${namespace}`);
}

test('there is one stand-in for each set of values whose files exist', async () => {
  const set = setOf(overriding({ edge: 'small', same: 'default', gone: 'absent' }), 'apps/{{values.overlay}}');
  expect(await applicationsIn({ 'root.yaml': set })).toEqual([
    'Application web-{{name}} default shop',
    'Application web-edge small shop',
  ]);
  expect(await gitopsFindings({ ...OVERLAYS, 'root.yaml': set })).toEqual([]);
});

test('a stand-in that two overlays share is built once', async () => {
  const files = {
    'base/kustomization.yaml': 'resources: [set.yaml]',
    'base/set.yaml': setOf(overriding({ gone: 'absent' }), 'apps/{{values.overlay}}'),
    'east/kustomization.yaml': 'resources: [../base]',
    'west/kustomization.yaml': 'resources: [../base]',
  };
  expect(await applicationsIn(files)).toEqual(['Application web-{{name}} default shop']);
});

test("each value of a selector's In has a stand-in", async () => {
  const selector = { matchExpressions: [{ key: 'size', operator: 'In', values: ['default', 'small'] }] };
  expect(
    await applicationsIn({ 'root.yaml': setOf({ clusters: { selector } }, 'apps/{{metadata.labels.size}}') }),
  ).toEqual(['Application web-{{name}} default shop', 'Application web-{{name}} small shop']);
});

test('a path that exists for no stand-in is a warning', async () => {
  const set = setOf({ clusters: { values: { overlay: 'smal' } } }, 'apps/{{values.overlay}}');
  expect(await gitopsFindings({ ...OVERLAYS, 'root.yaml': set })).toMatchObject([
    { rule: 'gitops/missing-path', severity: 'warning', message: saying('"apps/smal"') },
  ]);
});

test('the Secrets that a sibling deploys are the clusters', async () => {
  const files = {
    'root/a.yaml': setOf(overriding({ edge: 'small', gone: 'small' }), 'apps/{{values.overlay}}'),
    'root/b.yaml': application('clusters', { path: 'setup/clusters' }),
    'setup/clusters/kustomization.yaml': 'resources: [edge.yaml]',
    'setup/clusters/edge.yaml': secret('edge'),
  };
  expect(await applicationsIn(files)).toEqual([
    'Application web-edge small shop',
    'Application web-in-cluster default shop',
  ]);
});

test.each(['config', 'metadata.annotations.kubectl.kubernetes.io/last-applied-configuration'])(
  "a Secret's %s is no parameter",
  async (key) => {
    const files = {
      'root.yaml': setOf({ clusters: {} }, 'apps/small', `{{${key}}}`),
      'setup/edge.yaml': secret('edge'),
    };
    expect(await applicationsIn(files)).toContain('Application web-edge small undefined');
  },
);
