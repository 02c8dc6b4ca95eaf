// The step of action.yml that turns its inputs into runs of the command line.
import { spawnSync } from 'node:child_process';
import { mkdirSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

const COULD_NOT_RUN = 2;
const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

const input = (name) => process.env[`INPUT_${name.toUpperCase().replaceAll('-', '_')}`]?.trim() ?? '';
const flag = (name) => (input(name) ? [`--${name}=${input(name)}`] : []);
const toggle = (name) => (input(name) === 'true' ? [`--${name}`] : []);
const paths = input('paths').match(/\S(.*\S)?/g) ?? [];

function leadline(args, stdout = 'inherit') {
  const { status } = spawnSync(process.execPath, [cli, ...args, '--', ...paths], {
    stdio: ['ignore', stdout, 'inherit'],
  });
  return status ?? COULD_NOT_RUN;
}

// A chart that cannot be downloaded does not stop the rest: the summary of the check names it.
if (input('fetch') === 'true' && leadline(['fetch']) === COULD_NOT_RUN) process.exit(COULD_NOT_RUN);

const check = [
  'check',
  ...['fail-on', 'baseline', 'kubernetes-version'].flatMap(flag),
  ...['fail-on-gaps', 'allow-incomplete'].flatMap(toggle),
];
const sarifFile = input('sarif-file');
if (sarifFile) {
  mkdirSync(dirname(sarifFile), { recursive: true });
  const status = leadline([...check, '--format=sarif'], openSync(sarifFile, 'w'));
  // A run that is only incomplete still has findings to annotate.
  if (status === COULD_NOT_RUN && statSync(sarifFile).size === 0) process.exit(status);
}
process.exitCode = leadline([...check, '--format=github']);
