import { defineRule } from '../../model/rule';

export default defineRule({
  id: 'manifest/render',
  severity: 'info',
  summary: 'An overlay or a chart was not rendered, so its files are checked only as they are written.',
  explanation: `
The message gives the reason: a remote base, a dependency that has not been fetched, a required value, or no
\`kustomize\` or \`helm\` on the PATH. Only \`leadline fetch\` downloads anything, and no plugins are run. See
[Kustomize and Helm](kustomize-and-helm.md).`,
  kinds: [],
});
