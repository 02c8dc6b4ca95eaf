import { defineRule } from '../../model/rule';

export default defineRule({
  id: 'manifest/build',
  severity: 'error',
  summary: 'An overlay or a chart does not build, because of an error in its files.',
  explanation: `
A template that does not parse, a missing resource and a patch with no target each stop kustomize or helm, so nothing is
deployed. The error is shown on the line that causes it, and quotes the tool. What Leadline leaves unrendered on purpose is
\`manifest/render\`.`,
  kinds: [],
});
