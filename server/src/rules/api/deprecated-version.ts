import { isServed } from '../../kubernetes/api/served';
import { formatVersion } from '../../kubernetes/version';
import { defineRule } from '../../model/rule';
import { adviceFor, apiInUse, migrationFixes, replacementOf } from './shared/lifecycle';
import { defineMessages, joined } from '../../model/message';

const say = defineMessages({
  deprecated:
    'The API server accepts this with a warning: {apiVersion} {kind} is deprecated in v{deprecated}+, unavailable in v{removed}+.',
});

export default defineRule({
  id: 'api/deprecated-version',
  severity: 'info',
  summary: 'A later version of Kubernetes removes this `apiVersion`.',
  explanation: `
The target version still serves it, and the API server answers with a warning. Migrate the object before the cluster is
upgraded. The fix does that where it can be done automatically. \`--fix\` leaves it alone, because older clusters may lack the successor.`,
  kinds: '*',
  reads: 'object',
  checksPartial: true,
  *check(object, { version }) {
    const api = apiInUse(object);
    if (!api || version < api.deprecatedIn || !isServed(api, version)) return;
    const { apiVersion, kind, deprecatedIn, removedIn } = api;
    const other = replacementOf(api, version);
    const replacement = other && other.removedIn > removedIn ? other : undefined;
    const [deprecated, removed] = [formatVersion(deprecatedIn), formatVersion(removedIn)];
    yield {
      path: ['apiVersion'],
      ...joined(say.deprecated({ apiVersion, kind, deprecated, removed }), adviceFor(api, replacement)),
      fixes: migrationFixes(object, api, replacement).map((fix) => ({ ...fix, safe: false })),
    };
  },
});
