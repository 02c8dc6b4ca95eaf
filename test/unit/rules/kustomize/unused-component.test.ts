import { expect, test } from 'vitest';
import { Inputs } from '../../../../server/src/analysis/inputs';
import { Workspace } from '../../../../server/src/analysis/workspace';
import { object } from '../../../support/manifests';
import { project } from '../../../support/project';

const COMPONENT = 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n';
const overlay = (...lines) => ({ 'prod/kustomization.yaml': ['components:', ...lines, ''].join('\n') });
const flux = (component) => ({
  'flux.yaml': object(
    'kustomize.toolkit.fluxcd.io/v1',
    'Kustomization',
    'web',
    `spec: {interval: 1h, prune: true, path: ./web, sourceRef: {kind: GitRepository, name: other}, components: [${component}]}`,
  ),
});

async function reported(others) {
  const parts = ['tls', 'backup', 'metrics'].map((name) => [`parts/${name}/kustomization.yaml`, COMPONENT]);
  const workspace = new Workspace({ onRuleError: expect.unreachable });
  const folder = project({ '.git/HEAD': '', ...Object.fromEntries(parts), ...others });
  await new Inputs([folder]).load(workspace, { show() {} });
  return [...workspace.files.keys()]
    .filter((uri) => workspace.findings(uri).some(({ rule }) => rule.id === 'kustomize/unused-component'))
    .map((uri) => uri.split('/').at(-2));
}

const TWO = ['- ../parts/tls', '- ../parts/backup'];

test('all the others beside it are used', async () => {
  expect(await reported(overlay(...TWO))).toEqual(['metrics']);
});

test.each([
  ['all are used', overlay(...TWO, '- ../parts/metrics')],
  ['it is commented out', overlay(...TWO, '# - ../parts/metrics')],
  ['Flux names it', { ...overlay(...TWO), ...flux('../parts/metrics') }],
  ['they are a library', {}],
  ['an example uses one of a library', overlay(TWO[0])],
])('nothing is reported if %s', async (_, others) => {
  expect(await reported(others)).toEqual([]);
});
