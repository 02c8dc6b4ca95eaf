// With no tool run. test/cluster/kustomize.test.ts holds the same trees against kustomize.
import { expect, test } from 'vitest';
import { nameOf } from '../../../server/src/model/uris';
import { BASE, lines, named, surveyOverlays, TREES, webPatch } from '../../support/overlays';
import { project } from '../../support/project';

test.each(TREES)('members: %s', (_title, tree, expected) => {
  const { files, overlay } = surveyOverlays(project(tree));
  expect(
    overlay('prod')
      .members(files)
      .map(({ identity }) => named(identity)),
  ).toEqual(expected);
});

test('a member knows what changes it and what names it', () => {
  const { files, overlay } = surveyOverlays(
    project({
      ...BASE,
      'prod/kustomization.yaml': lines(
        'resources: [../base]',
        'namePrefix: p-',
        'patches: [{path: more.yaml}, {path: more.yaml, target: {name: web}}]',
        'replicas: [{name: web, count: 2}]',
        'configMapGenerator: [{name: settings, behavior: replace}]',
      ),
      'prod/more.yaml': webPatch('web'),
    }),
  );
  const where = ({ object, path, base }) => `${nameOf(object.origin.uri)} ${(path ?? base).join('.')}`.trim();
  const [web, settings] = overlay('prod').members(files);
  expect(web.earlier.map(({ name }) => name)).toEqual(['web', 'p-web']);
  expect(web.changes.map(where)).toEqual(['more.yaml', 'more.yaml', 'kustomization.yaml replicas.0.count']);
  expect(web.aims.map(where)).toEqual([
    'more.yaml metadata.name',
    'kustomization.yaml patches.1.target.name',
    'kustomization.yaml replicas.0.name',
  ]);
  expect(settings.aims.map(where)).toEqual(['kustomization.yaml configMapGenerator.0.name']);
});

test('a base is a build on demand, for its own files', () => {
  const { overlay } = surveyOverlays(
    project({ ...BASE, 'prod/kustomization.yaml': 'resources: [../base]\nnamespace: shop' }),
  );
  expect(overlay('prod')).toMatchObject({ namespace: 'shop', isComplete: true, deployedBy: [], onlyFor: undefined });
  expect(overlay('base')).toMatchObject({ isComplete: false, deployedBy: [overlay('prod').id] });
  expect(overlay('base').onlyFor.map(nameOf)).toEqual(['kustomization.yaml', 'web.yaml']);
});

test.each([
  'resources: [.]',
  'resources: [null, 1, {}]\npatches: [~, {patch: 3}, {patch: "- x", target: {name: "("}}]',
  'patches:\n- path:\nreplacements: [{}]\nimages: [{}]',
])('a half-typed kustomization still has its members: %s', (text) => {
  const { files, overlay } = surveyOverlays(
    project({ ...BASE, 'prod/kustomization.yaml': `bases: [../base]\n${text}` }),
  );
  expect(overlay('prod').members(files)).toHaveLength(2);
});
