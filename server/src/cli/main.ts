import { Command, CommanderError, Option } from 'commander';
import { terminalSafe } from '../markup';
import { check } from './check';
import { EXIT, FAIL_ON } from './exit';
import { outputFailure } from './output';
import { explain, listRules } from './rules';
import { warn } from './run';
import { Analysis } from '../analysis/analysis';

const format = (...choices: string[]): Option =>
  new Option('--format <format>', 'output format').choices(choices).default('text');

const catalog = (): Option =>
  new Option(
    '--catalog <folder|url>',
    'definitions laid out as GROUP/kind_version.json, or "none" (repeatable)',
  ).argParser((location, locations: string[] = []) => [...locations, location]);

const allowIncomplete = (): Option =>
  new Option(
    '--allow-incomplete',
    'do not exit 2 when nothing is understood, or helm or kustomize is missing',
  ).conflicts('failOnGaps');

const noCache = (): Option => new Option('--no-cache', 'neither use nor keep the results of other runs');

const helmValues = (): Option =>
  new Option('--helm-values <file>', 'render charts with this values file (repeatable)').argParser(
    (file, files: string[] = []) => [...files, file],
  );

function withClusterOptions(command: Command): Command {
  return command
    .option('--kubeconfig <file>', 'the kubeconfig (default: KUBECONFIG, then ~/.kube/config)')
    .option('--context <name>', 'the context (default: the current one)')
    .addOption(
      new Option('--snapshot <file>', 'saved "kubectl get -o json" or "-o yaml" output').conflicts([
        'kubeconfig',
        'context',
      ]),
    );
}

const program = new Command('leadline')
  .description('Tells you what a Kubernetes cluster will do with your files.')
  .version(LEADLINE_VERSION)
  // Its errors quote what was typed.
  .configureOutput({ outputError: (text, write) => write(text.replace(/[^\n]+/g, terminalSafe)) })
  .exitOverride();

withClusterOptions(
  program
    .command('check')
    .description('check files and folders')
    .argument('[path...]', 'what to check; - reads standard input', ['.'])
    .addOption(format('text', 'json', 'sarif', 'github'))
    .addOption(
      new Option('--fail-on <severity>', 'the lowest severity that exits 1').choices(FAIL_ON).default('warning'),
    )
    .option('--fail-on-gaps', 'exit 2 if anything at all was left unchecked')
    .addOption(allowIncomplete())
    .option('--baseline <file>', 'the known findings, which do not fail (default: the nearest .leadline-baseline.json)')
    .option('--no-baseline', 'treat every finding as new')
    .option('--update-baseline', 'record the findings of these paths as known')
    .option('--verbose', 'also list the names and selectors that could not be checked, and why')
    .option('--fetch', 'first download what is missing, as the command fetch does')
    .option('--fix', 'apply the fixes that have one right answer')
    .addOption(noCache())
    .addOption(helmValues())
    .addOption(catalog())
    .option('--kubernetes-version <version>', 'the version to check for, such as 1.34 (overrides .leadline.yaml)')
    .option('--cluster', 'also check against the cluster (implied by --snapshot)'),
).action(async (paths, options) => void (process.exitCode = await check(paths, options)));

program
  .command('render')
  .description('print what is deployed, with the values of Secrets hidden')
  .argument('[path...]', 'what to render', ['.'])
  .option('--fail-on-gaps', 'exit 2 if anything at all was left out')
  .addOption(allowIncomplete())
  .addOption(noCache())
  .addOption(helmValues())
  .option('--kubernetes-version <version>', 'the version to render for, such as 1.34 (overrides .leadline.yaml)')
  .action(async (paths, options) => void (process.exitCode = await (await import('./render')).render(paths, options)));

withClusterOptions(
  program
    .command('nodes')
    .description('list the nodes, with their addresses and findings')
    .addOption(format('text', 'json')),
).action(async (options) => void (process.exitCode = await (await import('./nodes')).listNodes(options)));

withClusterOptions(
  program
    .command('drain')
    .description('preview what happens if some nodes go; changes nothing')
    .argument('[node...]')
    .option('-l, --selector <selector>', 'the nodes with these labels, as for kubectl')
    .option('--rank', 'check each node separately, and list the safest to remove first')
    .addOption(format('text', 'json')),
).action(async (nodes, options) => void (process.exitCode = await (await import('./drain')).drain(nodes, options)));

withClusterOptions(
  program
    .command('why')
    .description('list the claims, pods and workloads that are stuck, with their causes and fixes')
    .argument('[kind/name]', 'only this object and what belongs to it, such as deploy/web')
    .option('-n, --namespace <namespace>', 'only this namespace')
    .addOption(new Option('-A, --all-namespaces', 'every namespace, which is the default').conflicts('namespace'))
    .addOption(format('text', 'json')),
).action(async (target, options) => void (process.exitCode = await (await import('./why')).why(target, options)));

program
  .command('fetch')
  .description('download the charts, bases, repositories and definitions that the files need into a cache')
  .argument('[path...]', 'where to look', ['.'])
  .addOption(catalog())
  .action(async (paths, options) => void (process.exitCode = await (await import('./fetch')).fetch(paths, options)));

program
  .command('rules')
  .description('list the rules')
  .addOption(format('text', 'json', 'markdown'))
  .action(listRules);
program.command('explain').description('explain a rule').argument('<rule>').action(explain);

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (error.code === 'EPIPE') process.exit(process.exitCode);
  warn(outputFailure(error));
  process.exit(EXIT.couldNotRun);
});

Analysis.useSpawner();
program.parseAsync().catch((error: Error) => {
  if (!(error instanceof CommanderError)) warn(error.message);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.clean : EXIT.couldNotRun;
});
