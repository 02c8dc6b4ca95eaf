import { readDrain } from '../cluster/drain';
import { describeDrain } from '../cluster/drain-report';
import { withCluster, type ClusterOptions } from './cluster';
import { EXIT } from './exit';
import { toJson } from './formats/json';
import { formatBlocks } from './formats/text';

export async function drain(node: string, options: ClusterOptions & { format: 'text' | 'json' }): Promise<number> {
  const report = await withCluster(options, (reader) => readDrain(reader, node));
  process.stdout.write(options.format === 'json' ? toJson(report) : formatBlocks(describeDrain(report)));
  return report.outages.length > 0 || report.pods.some(({ outcome }) => outcome === 'blocked')
    ? EXIT.findings
    : EXIT.clean;
}
