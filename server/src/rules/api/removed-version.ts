import { formatVersion } from '../../kubernetes/version';
import { defineRule } from '../../model/rule';
import { set } from '../../syntax/edit';
import { adviceFor, apiInUse, migrationFixes, replacementOf } from './shared/lifecycle';
import { targetOf } from './shared/wording';

export default defineRule({
  id: 'api/removed-version',
  severity: 'error',
  summary: 'The target version of Kubernetes does not serve this `apiVersion`.',
  explanation: `
Kubernetes removes a beta API some releases after its successor arrives, and \`kubectl apply\` then fails with "no matches
for kind". An API that is newer than the cluster fails in the same way. The fix migrates the object where that is
mechanical, and keeps the defaults that changed. To see what an upgrade would break, run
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
    const history = isRemoved ? `was removed in ${formatVersion(removedIn)}` : `arrives in ${formatVersion(since)}`;
    const refusal = `no matches for kind "${kind}" in version "${apiVersion}"`;
    const older = replacement && object.data.apiVersion ? [replacement.apiVersion] : [];
    yield {
      path: ['apiVersion'],
      message:
        `${kind} in ${apiVersion} ${history}. On ${targetOf(context)} kubectl fails with: ${refusal}. ${adviceFor(api, replacement)}`.trim(),
      fixes: isRemoved
        ? migrationFixes(object, api, replacement)
        : older.map((to) => ({ title: `Change to ${to} (its fields may differ)`, edits: [set(['apiVersion'], to)] })),
    };
  },
});
