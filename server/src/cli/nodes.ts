import { kubectlFlags, summarise } from '../cluster/reports/node-summary';
import type { NodeSummary } from '../protocol';
import { withCluster, type ClusterOptions } from './cluster';
import { exitCodeFor } from './exit';
import { toJson } from './formats/json';
import { formatTable, PAINT, wrap } from './formats/text';
import { Run } from './run';
import { print } from './output';

export async function listNodes(options: ClusterOptions & { format: 'text' | 'json' }): Promise<number> {
  const run = new Run();
  run.analysis.configureFrom(process.cwd());
  const nodes = await withCluster(options, async (reader, label) => {
    const listed = await reader.call('list', { kind: 'Node' });
    return run.analysis
      .judge(listed)
      .map((node) => summarise(node, options.snapshot ? [] : kubectlFlags(options.kubeconfig, label)));
  });
  print(options.format === 'json' ? toJson({ nodes }) : formatNodes(nodes));
  return run.exitCode(exitCodeFor(nodes.flatMap(({ findings }) => findings)));
}

function formatNodes(nodes: NodeSummary[]): string {
  const cell = (items: string[]): string => items.join(',') || '<none>';
  const table = formatTable([
    ['NAME', 'STATUS', 'ROLES', 'VERSION', 'INTERNAL-IP', 'EXTERNAL-IP'],
    ...nodes.map(({ name, status, cordoned, pressure, roles, version, internalIPs, externalIPs }) => [
      name,
      cell([status, ...(cordoned ? ['cordoned'] : []), ...pressure]),
      ...[roles, [version], internalIPs, externalIPs].map(cell),
    ]),
  ]);
  const findings = nodes.flatMap(({ name, findings }) =>
    findings.flatMap(({ severity, rule, message, commands }) => [
      '',
      `${wrap(name, '')} ${PAINT[severity](severity)} ${rule}`,
      wrap(message, '  '),
      ...formatTable(commands.map(({ title, command }) => [`  ${title}:`, command])),
    ]),
  );
  return `${[...table, ...findings].join('\n')}\n`;
}
