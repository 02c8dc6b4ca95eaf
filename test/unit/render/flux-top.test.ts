import { expect, test } from 'vitest';
import { Inputs } from '../../../server/src/analysis/inputs';
import { Workspace } from '../../../server/src/analysis/workspace';
import { configMap, kustomization, REPOSITORY } from '../../support/gitops';
import { project } from '../../support/project';

test.each([
  [200, 200],
  [201, 0],
])('a Kustomization with no path over %i kustomizations is followed to %i of them', async (count, followed) => {
  const overlays = Array.from({ length: count }, (_, index) => [
    [`apps/${index}/kustomization.yaml`, 'resources: [map.yaml]\n'],
    [`apps/${index}/map.yaml`, configMap(`map-${index}`)],
  ]);
  const files = { ...REPOSITORY, ...Object.fromEntries(overlays.flat()), 'sync.yaml': kustomization('all', undefined) };
  const workspace = new Workspace({ onRuleError: expect.unreachable });
  await new Inputs([project(files)]).load(workspace, { show() {} });
  const { sources } = workspace.builds.all.find(({ delivery }) => delivery?.by === 'Flux');
  expect(sources.filter((uri) => uri.endsWith('/map.yaml'))).toHaveLength(followed);
});
