import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import spawn from 'cross-spawn';

const EDITORS = ['code', 'code-insiders', 'codium'];
const COULD_NOT_RUN = 2;
const root = resolve(fileURLToPath(import.meta.url), '../..');
const run = (command, ...args) => spawn.sync(command, args, { cwd: root, stdio: 'inherit' });

console.log('\n$ leadline check examples\n');
// The examples are broken on purpose, so findings are not a failure.
if (run(process.execPath, 'dist/cli.js', 'check', 'examples').status === COULD_NOT_RUN) process.exit(COULD_NOT_RUN);

const opened = EDITORS.some(
  (editor) => run(editor, '--new-window', `--extensionDevelopmentPath=${root}`, join(root, 'examples')).status === 0,
);

console.log(`
${opened ? 'Opened examples/ in VS Code, with Leadline loaded in that window only.' : 'Could not start VS Code: is its "code" command on your PATH?'}
To install Leadline, run "Extensions: Install from VSIX..." in VS Code and choose
  ${join(root, 'leadline.vsix')}
or run: code --install-extension leadline.vsix`);
