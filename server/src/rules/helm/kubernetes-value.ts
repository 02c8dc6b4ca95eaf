import { select, type Path, type Value } from '../../data';
import { defineMessages, joined } from '../../model/message';
import { defineRule } from '../../model/rule';
import { blockReports, blockAt } from './shared/blocks';
import { judged, type ValuesReport } from './shared/chart-values';
import { knownChartReports } from './shared/known-charts';
import { settingReport } from './shared/settings';

const say = defineMessages({
  unfetched: 'The chart {chart} is not downloaded, so this goes by what most charts do.',
});

export default defineRule({
  id: 'helm/kubernetes-value',
  severity: 'warning',
  summary: 'A value for a chart that is not downloaded has the shape of a Kubernetes field, and a mistake in it.',
  explanation: `
Most charts copy \`resources\`, \`securityContext\`, \`tolerations\`, probes and the like into their pods as they are. Until the chart is
[fetched](fetch.md), Leadline reports a key in such a block that is misspelled or at the wrong level, and a value that Kubernetes
never takes, such as \`memory: 512MB\`. After that it checks the chart's output instead.
[Helm values](helm.md#charts-that-are-not-downloaded) has the details.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    chartValues(given) {
      if (given.isAtHand) return [];
      const caveat = say.unfetched({ chart: given.chart });
      const known = new Set(knownChartReports(given).map(({ report }) => String(report.path)));
      return judged(given, (values) =>
        [...reportsIn(values, [])].map((report) => ({ ...report, ...joined(report, caveat) })),
      ).filter(({ report }) => !known.has(String(report.path)));
    },
  },
});

function* reportsIn(values: Value, parent: Path): Iterable<ValuesReport> {
  for (const { path } of select(values, '*', parent)) {
    const block = blockAt(values, path);
    const report = settingReport(values, path);
    if (report) yield report;
    yield* block ? blockReports(values, path, block) : reportsIn(values, path);
  }
}
