import { missingNames } from '../../graph/names/edges';
import { TARGET_KINDS } from '../../graph/names/kinds';
import { REFERRING_KINDS } from '../../kubernetes/references';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { set } from '../../syntax/edit';
import { misspeltDeclaredNames } from './shared/declared-names';

const say = defineMessages({
  misspelt: 'There is no {kind} {name} in these files. Did you mean {meant}?',
});

export default defineRule({
  id: 'reference/misspelt-name',
  severity: 'warning',
  summary: 'A reference to a ConfigMap, Secret, ServiceAccount, Service or claim has a typo in the name.',
  explanation: `
The API server accepts the reference, and the pod then does not start, or the route has no backend. The object with the
similar name must be in the same folder or render, or in the namespace that both name. A name that is only missing from the files
is not reported, nor is a reference with \`optional: true\`.

It also finds a typo in an Application's \`project\`, and in the namespace that Flux or Argo CD deploys to.`,
  kinds: REFERRING_KINDS,
  reads: 'scope',
  live: ['PersistentVolumeClaim', 'ServiceAccount'],
  checkBuild: { declaration: misspeltDeclaredNames },
  *check(object, { scope }) {
    for (const sign of missingNames(object, scope, ({ kind }) => TARGET_KINDS.includes(kind))) {
      if (sign.type !== 'misspelt') continue;
      const { kind, name, path } = sign.reference;
      yield {
        path,
        ...say.misspelt({ kind, name: quote(name), meant: quote(sign.meant) }),
        related: [{ object: sign.other, path: ['metadata', 'name'], message: `The ${kind} with a similar name` }],
        fixes: [{ id: 'change-name', title: `Change to ${quote(sign.meant)}`, edits: [set(path, sign.meant)] }],
      };
    }
  },
});
