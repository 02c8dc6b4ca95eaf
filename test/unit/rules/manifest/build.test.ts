import { expect, test } from 'vitest';
import { Workspace } from '../../../../server/src/analysis/workspace';
import { findingsOf, ROOT, uriOf } from '../../../support/fixture';

test('a failed build is one error at its place, which follows edits and names each build', async () => {
  const uri = uriOf('a.yaml');
  const failing = (label) => ({
    ...{
      id: `leadline-render:/${label}`,
      label,
      entry: uri,
      sources: [uri],
      within: [uri],
      deployedBy: [],
      recipe: '',
    },
    reads: (other) => other === uri,
    render: async () => ({ failure: 'It is broken', place: { uri, start: 8, end: 11 } }),
  });
  const builds = ['dev', 'prod'].map(failing);
  const workspace = new Workspace({
    renderers: [{ entryNames: [], survey: () => ({ builds, isPartial: () => false }) }],
  });
  workspace.setRoots([ROOT]);
  workspace.view.setDisk(uri, { text: 'a: 1\nb: two\n' });
  workspace.renders.want(builds);
  await workspace.renders.update();
  workspace.view.setBuffer(uri, { text: '# note\na: 1\nb: two\n' });
  expect(findingsOf(workspace)).toMatchObject([
    { rule: 'manifest/build', severity: 'error', text: 'two', message: 'It is broken. (In dev; also in prod.)' },
  ]);
});
