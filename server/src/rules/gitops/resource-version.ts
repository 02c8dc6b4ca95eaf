import { isUnknown, stringAt } from '../../data';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { remove } from '../../syntax/edit';

const PATH = ['metadata', 'resourceVersion'];

const say = defineMessages({
  exported: `The cluster's resourceVersion will differ from this one, so Argo CD stays OutOfSync, or its updates fail: "the object has been modified".`,
});

export default defineRule({
  id: 'gitops/resource-version',
  severity: 'warning',
  summary: 'An object that Argo CD deploys carries the resourceVersion of the cluster that it was exported from.',
  explanation: `
The API server gives an object a new \`resourceVersion\` at every write, and refuses an update that names another. The one in git
never matches, so the Application stays OutOfSync or its sync fails. Leave the field out.`,
  kinds: '*',
  reads: 'object',
  *check({ data, origin }) {
    const version = origin.delivery?.by === 'Argo CD' ? stringAt(data, ...PATH) : undefined;
    if (!version || version === '0' || isUnknown(version)) return;
    yield {
      path: PATH,
      ...say.exported(),
      fixes: [{ id: 'remove', title: 'Remove resourceVersion', edits: [remove(PATH)] }],
    };
  },
});
