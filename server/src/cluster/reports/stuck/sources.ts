import type { Analysis } from '../../../analysis/analysis';
import type { Stuck } from '../../../protocol';

/** Adds to each entry the place that declares it, or else its workload. */
export function withSources(stuck: Stuck[], analysis: Analysis): Stuck[] {
  if (stuck.length === 0) return stuck;
  const sources = analysis.findDeclarations(
    stuck.map((entry) => {
      const { kind, name } = entry.workload ?? entry;
      const owners = kind === 'Job' ? [{ kind: 'CronJob', name: name.replace(/-\d+$/, '') }] : [];
      return { candidates: [{ kind, name }, ...owners], namespace: entry.namespace };
    }),
  );
  return stuck.map((entry, index) => (sources[index] ? { ...entry, source: sources[index] } : entry));
}
