import { defineRule } from '../../model/rule';
import { WHAT_IS_READ } from '../../model/wording';

export default defineRule({
  id: 'manifest/not-understood',
  severity: 'info',
  summary: 'Nothing in a document of kubectl output was understood, so nothing was checked.',
  explanation: `
${WHAT_IS_READ} For any other kind, paste the output of \`kubectl get -o yaml\`. See [Pasted output](pasted-output.md).

No text is underlined. The editor says it in the language status, behind the \`{}\` of the status bar.`,
  kinds: [],
});
