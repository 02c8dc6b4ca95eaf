import { buildGaps } from '../analysis/coverage';
import type { DeployedText } from '../analysis/deployed-text';
import { terminalSafe } from '../markup';
import { EXIT } from './exit';
import { leftOutNotes, notUnderstoodNotes } from './formats/summary';
import { exitCodeWithGaps, type GapOptions } from './gaps';
import { print } from './output';
import { Run, renderOptionsOf, warn, type RenderOptions } from './run';

/** On a terminal, text from the files must not act as commands. Anywhere else it must stay as it is. */
const shown = (text: string): string => (process.stdout.isTTY ? text.replace(/[^\r\n\t]+/g, terminalSafe) : text);

function asYaml({ name, documents }: DeployedText): string {
  const heading = `---\n# From: ${terminalSafe(name)}\n`;
  return documents.map((document) => heading + shown(document) + (document.endsWith('\n') ? '' : '\n')).join('');
}

export async function render(paths: string[], options: RenderOptions & GapOptions): Promise<number> {
  const run = new Run(renderOptionsOf(options));
  const batch = run.batch(paths);
  await batch.load();
  await batch.render();
  const { texts, failures, notPrinted, coverage } = batch.deployed();
  for (const text of texts) print(asYaml(text));
  const skipped = coverage.builds.filter(({ state }) => state !== 'failed');
  const notes = [
    ...failures.map(({ name, reason }) => `The build ${name} fails: ${reason}. Run "leadline check" to see where.`),
    ...buildGaps(skipped),
    ...notPrinted,
    ...notUnderstoodNotes(coverage),
    ...leftOutNotes(coverage),
  ];
  for (const note of notes) warn(note);
  // Whether a kind has a definition makes no difference to what is printed.
  const gaps = { ...coverage, skipped: [] };
  return run.exitCode(exitCodeWithGaps(failures.length > 0 ? EXIT.findings : EXIT.clean, gaps, options));
}
