import { defineRule } from '../../model/rule';
import { isSameKey, schemaRefusals } from './shared/schema-refusals';
import { unreadValues } from './shared/unread';

export default defineRule({
  id: 'helm/unread-value',
  severity: 'warning',
  summary: "No template reads a value, which is misspelled, is at the wrong level or is a pod's setting.",
  explanation: `
Helm takes any key in a values file, and a chart keeps its default when the key is not the one that it reads. A value is
reported only if the chart reads something close to it: another spelling, the same key a level higher or lower, or the
same key under a subchart's name or alias. A pod's setting, such as \`resources\` or \`tolerations\`, is reported
even if the chart reads nothing like it. So is a key that resembles a dependency's name. In a chart with no templates,
any other key that names no dependency is an info. Nothing is reported inside a map that a template passes on whole.
[Helm values](helm.md#values) has the details.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    releaseValues: (values) =>
      unreadValues(values).filter((unread) => !schemaRefusals(values).some((refusal) => isSameKey(unread, refusal))),
  },
});
