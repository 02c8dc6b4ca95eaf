import { defineRule } from '../../model/rule';
import { knownChartReports } from './shared/known-charts';

export default defineRule({
  id: 'helm/known-chart',
  severity: 'warning',
  summary: 'A well-known chart ignores or refuses a value.',
  explanation: `
Leadline knows the values of a few charts, such as app-template, without downloading them. It reports a value that another one
switches off, as with a probe's \`httpGet\` without \`custom: true\`, and an identifier that the values do not define, as with a
container under \`advancedMounts\`. Unless the chart's own schema is checked, it also reports a key that is misspelled or at the
wrong level. [Helm values](helm.md#charts-that-are-not-downloaded) has the details.`,
  kinds: [],
  reads: 'build',
  checkBuild: { chartValues: knownChartReports },
});
