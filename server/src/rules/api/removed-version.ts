import { formatVersion } from '../../kubernetes/version';
import { defineRule } from '../../model/rule';
import { set } from '../../syntax/edit';
import { adviceFor, apiInUse, migrationFixes, replacementOf } from './shared/lifecycle';
import { targetOf } from './shared/wording';
import { defineMessages, joined } from '../../model/message';

const say = defineMessages({
  removed: '{kind} in {apiVersion} was removed in {release}.',
  notYetServed: '{kind} in {apiVersion} arrives in {release}.',
  noMatch: 'On {target} kubectl fails with: no matches for kind "{kind}" in version "{apiVersion}".',
});

export default defineRule({
  id: 'api/removed-version',
  severity: 'error',
  summary: 'The target version of Kubernetes does not serve this `apiVersion`.',
  explanation: `
Kubernetes removes a beta API some releases after its successor arrives, and \`kubectl apply\` then fails with "no matches
for kind". An API that is newer than the cluster fails in the same way. The fix migrates the object where that can
be done automatically, and keeps the defaults that changed. To see what an upgrade would break, run
\`leadline check --kubernetes-version\` with the later version.`,
  kinds: '*',
  reads: 'object',
  checksPartial: true,
  *check(object, context) {
    const api = apiInUse(object);
    if (!api) return;
    const { apiVersion, kind, since, removedIn } = api;
    const isRemoved = context.version >= removedIn;
    if (!isRemoved && (context.version >= since || context.versionAssumed)) return;
    const replacement = replacementOf(api, context.version);
    const history = isRemoved
      ? say.removed({ kind, apiVersion, release: formatVersion(removedIn) })
      : say.notYetServed({ kind, apiVersion, release: formatVersion(since) });
    const older = replacement && object.data.apiVersion ? [replacement.apiVersion] : [];
    yield {
      path: ['apiVersion'],
      ...joined(history, say.noMatch({ target: targetOf(context), kind, apiVersion }), adviceFor(api, replacement)),
      fixes: isRemoved
        ? migrationFixes(object, api, replacement)
        : older.map((to) => ({
            id: `use:${to}`,
            title: `Change to ${to} (its fields may differ)`,
            edits: [set(['apiVersion'], to)],
          })),
    };
  },
});
