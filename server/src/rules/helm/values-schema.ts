import { at, hasUnknown } from '../../data';
import { defineRule } from '../../model/rule';
import { isSameKey, schemaRefusals } from './shared/schema-refusals';
import { unreadValues } from './shared/unread';

export default defineRule({
  id: 'helm/values-schema',
  severity: 'error',
  summary: "A release's values do not meet the values.schema.json of its chart or of a subchart.",
  explanation: `
Helm checks the merged values before it renders anything, and refuses to install or upgrade. The error is shown on the entry
that sets the final value, and quotes helm. A chart that has only its defaults may lack a required value. If any schema
refers to another file or a URL, none is checked, because helm would download it.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *releaseValues(values) {
      for (const refusal of schemaRefusals(values)) {
        const { object, report } = refusal;
        // A controller's variable that is not known here may become any type.
        if (values.view.release.controlled && hasUnknown(at(object.data, ...report.path!))) continue;
        const twin = unreadValues(values).find((unread) => isSameKey(refusal, unread));
        yield twin ? { object, report: { ...report, fixes: twin.report.fixes } } : refusal;
      }
    },
  },
});
