import { expect, test } from 'vitest';
import { createWorkspace, findingsOf, uriOf } from '../../../support/fixture';

// What the language status says in its place is in test/lsp/not-understood.test.ts.
test.each(['', 'It is broken.\nPlease help.\n', 'NAME   TYPE   CLUSTER-IP\nweb   ClusterIP   10.96.0.9\n'])(
  'kubectl output that holds only %j is not marked',
  (text) => {
    const workspace = createWorkspace({});
    workspace.view.setBuffer(uriOf('notes'), { text, languageId: 'kubectl-output' });
    expect(findingsOf(workspace)).toEqual([]);
  },
);
