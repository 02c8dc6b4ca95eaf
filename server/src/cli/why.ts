import { homedir } from 'node:os';
import { dirname, relative, sep } from 'node:path';
import { kubectlFlags } from '../cluster/reports/node-summary';
import { readStuck } from '../cluster/reports/stuck/read';
import { withSources } from '../cluster/reports/stuck/sources';
import { about, parseTarget } from '../cluster/reports/stuck/target';
import { terminalSafe } from '../markup';
import type { Lack } from '../kubernetes/cluster/lacks';
import type { Command } from '../model/command';
import { pathOf } from '../model/uris';
import type { Stuck } from '../protocol';
import { counted, joinedReasons } from '../model/wording';
import { sourceLine, withCluster, type ClusterOptions } from './cluster';
import { EXIT } from './exit';
import { toJson } from './formats/json';
import { formatCommands, wrap } from './formats/text';
import { Run } from './run';
import { colors, print } from './output';

type Entry = Omit<Stuck, 'source'> & { file?: string; line?: number };

export async function why(
  written: string | undefined,
  options: ClusterOptions & { format: 'text' | 'json'; namespace?: string },
): Promise<number> {
  const { namespace, snapshot, kubeconfig } = options;
  const target = written === undefined ? undefined : parseTarget(written);
  const { stuck, unknown, known, source } = await withCluster(options, async (reader, label) => {
    const found = await readStuck(reader, { label, namespace, flags: snapshot ? [] : kubectlFlags(kubeconfig, label) });
    return {
      ...found,
      stuck: target ? about(target, namespace, found.stuck, found.known) : found.stuck,
      source: sourceLine(options, label),
    };
  });
  const entries = await withFiles(stuck);
  print(options.format === 'json' ? toJson({ stuck: entries, unknown }) : formatWhy(entries, known.lacks(), source));
  return stuck.some(({ isNote }) => !isNote) ? EXIT.findings : EXIT.clean;
}

/** The working folder is the workspace, unless it is far too wide to be one. */
async function withFiles(stuck: Stuck[]): Promise<Entry[]> {
  const folder = process.cwd();
  if (stuck.length === 0 || folder === homedir() || folder === dirname(folder)) return stuck;
  const run = new Run();
  await run.batch([folder]).load();
  run.progress.clear();
  return withSources(stuck, run.analysis).map(({ source, ...entry }) =>
    source ? { ...entry, file: relative(folder, pathOf(source.uri)).replaceAll(sep, '/'), line: source.line } : entry,
  );
}

function formatEntry({
  kind,
  namespace,
  name,
  state,
  pods = [],
  workload,
  rule,
  cause,
  commands,
  file,
  line,
}: Entry): string {
  const others = pods.length > 1 ? ` and ${pods.length - 1} more` : '';
  const title = `${kind} ${namespace}/${name}${others}${workload ? ` (${workload.kind} ${workload.name})` : ''}`;
  return [
    `${colors.bold(terminalSafe(title))} ${colors.yellow(terminalSafe(state))} ${colors.dim(rule ?? '')}`.trimEnd(),
    wrap(cause, '  '),
    ...(file ? [`  declared in ${terminalSafe(file)}:${line}`] : []),
    ...formatCommands(commands as Command[]),
  ].join('\n');
}

function formatWhy(entries: Entry[], unknown: Lack[], source: string): string {
  const count = entries.filter(({ isNote }) => !isNote).length;
  const none = unknown.length > 0 ? 'Nothing that could be read is stuck.' : 'Nothing is stuck.';
  const summary = count === 0 ? none : `${counted(count, 'thing')} ${count === 1 ? 'is' : 'are'} stuck.`;
  const lacks = unknown.length > 0 ? [wrap(`Unknown: ${joinedReasons(unknown)}`, '')] : [];
  return `${[colors.dim(terminalSafe(source)), ...entries.map(formatEntry), ...lacks, summary].join('\n\n')}\n`;
}
