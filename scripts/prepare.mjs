// Builds the package when npm packs it, or installs it from git.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// pre-commit takes all that `npm pack` prints for the name of the tarball, so everything goes to standard error.
const run = (command) => execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });

// For a global install from git, which is how pre-commit installs a hook, npm leaves out the tools of the build.
if (process.env.npm_config_global === 'true' && !existsSync('node_modules/esbuild'))
  run('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund');
run('npm run build');
