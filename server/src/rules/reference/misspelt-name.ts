import { isUnknown } from '../../data';
import { REFERRING_KINDS } from '../../kubernetes/references';
import { set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { likeNamed } from './shared/like-names';
import { checkedReferences, mayComeFromElsewhere, targetsOf } from '../../predictions/reference/targets';

const say = defineMessages({
  misspelt: 'There is no {kind} {name} in these files. Did you mean {meant}?',
});

export default defineRule({
  id: 'reference/misspelt-name',
  severity: 'warning',
  summary: 'A ConfigMap, Secret, ServiceAccount, Service or claim is named by a near miss of its name.',
  explanation: `
The API server accepts the reference, and the pod then does not start, or the route has no backend. The object with the
like name must be in the same folder or render, or in the namespace that both name. A name that is merely absent from
the files is not reported, nor is a reference with \`optional: true\`.

It also finds a near miss in an Application's \`project\`, and in the namespace that Flux or Argo CD deploys to.`,
  kinds: REFERRING_KINDS,
  reads: 'scope',
  live: ['PersistentVolumeClaim', 'ServiceAccount'],
  *check(object, { scope }) {
    for (const reference of checkedReferences(object, scope)) {
      const { kind, name, path } = reference;
      if (
        isUnknown(name) ||
        name === 'default' ||
        targetsOf(reference, scope).length > 0 ||
        mayComeFromElsewhere(reference, scope)
      )
        continue;
      const found = likeNamed(object, reference, scope);
      if (!found) continue;
      yield {
        path,
        ...say.misspelt({ kind, name: quote(name), meant: quote(found.meant) }),
        related: [{ object: found.target, path: ['metadata', 'name'], message: `The ${kind} with a like name` }],
        fixes: [{ id: 'change-name', title: `Change to ${quote(found.meant)}`, edits: [set(path, found.meant)] }],
      };
    }
  },
});
