import { expect, test } from 'vitest';
import { Inputs } from '../../../server/src/analysis/inputs';
import { Workspace } from '../../../server/src/analysis/workspace';
import { reportAt } from '../../../server/src/model/rule';
import { fileUri } from '../../../server/src/model/uris';
import { kustomizationAt } from '../../../server/src/render/kustomize/kustomization';
import { configMap, kustomization, REPOSITORY } from '../../support/gitops';
import { project } from '../../support/project';

const ruleWith = (id, checkBuild) => ({ id, severity: 'warning', kinds: [], reads: 'build', checkBuild });

const onNamespace = ruleWith('test/namespace', {
  *overlay({ files, layers }) {
    const { object } = kustomizationAt(files, layers[0].path);
    yield reportAt({ object, path: ['namespace'] }, { code: 'seen', args: {}, message: 'Seen.' });
  },
});

const APP = { 'app/kustomization.yaml': 'namespace: own\nresources: [a.yaml]\n', 'app/a.yaml': configMap('a') };

async function underlined(files, ...more) {
  const folder = project({ ...REPOSITORY, ...files });
  const failed = [];
  const workspace = new Workspace({ rules: [...more, onNamespace], onRuleError: (_error, { id }) => failed.push(id) });
  await new Inputs([folder]).load(workspace, { show() {} });
  workspace.survey();
  workspace.renders.want(workspace.builds.all);
  await workspace.renders.update();
  const found = Object.entries(files).flatMap(([name, text]) =>
    workspace
      .findings(`${fileUri(folder)}/${name}`)
      .filter(({ rule }) => rule === onNamespace)
      .map(({ start, end }) => `${name} ${text.slice(start, end)}`),
  );
  return { found, failed };
}

test('a rule is told of an overlay, and reports on its kustomization', async () => {
  expect(await underlined(APP)).toEqual({ found: ['app/kustomization.yaml own'], failed: [] });
});

test('a report on what Flux adds to a kustomization stands in the declaration', async () => {
  const files = { ...APP, 'clusters/prod/app.yaml': kustomization('app', './app', { targetNamespace: 'shop' }) };
  expect((await underlined(files)).found).toEqual(['clusters/prod/app.yaml shop']);
});

test('a rule that throws is told of, and the others still run', async () => {
  const broken = ruleWith('test/broken', {
    overlay() {
      throw new Error('broken');
    },
  });
  expect(await underlined(APP, broken)).toEqual({ found: ['app/kustomization.yaml own'], failed: ['test/broken'] });
});
