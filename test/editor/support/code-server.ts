import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { projectRoot } from './sandbox';

function commandFor(sandbox, env = {}) {
  const program = realpathSync(which.sync('code-server'));
  return {
    program,
    profile: ['--user-data-dir', sandbox.userData, '--extensions-dir', sandbox.extensions],
    env: {
      // code-server needs the Node that comes with it.
      PATH: dirname(program) + delimiter + process.env.PATH,
      HOME: sandbox.root,
      KUBECONFIG: sandbox.kubeconfig,
      EXTENSIONS_GALLERY: '{}',
      // Keeps VS Code from replacing this environment with a login shell's.
      VSCODE_CLI: '1',
      ...env,
    },
  };
}

export async function installPackagedExtension(sandbox) {
  const { program, profile, env } = commandFor(sandbox);
  await promisify(execFile)(program, [...profile, '--install-extension', join(projectRoot, 'leadline.vsix')], { env });
}

export async function startCodeServer(sandbox, { flags = [], env: extraEnv = {} } = {}) {
  const { program, profile, env } = commandFor(sandbox, extraEnv);
  const offline = ['--disable-telemetry', '--disable-update-check', '--disable-proxy'];
  const args = ['--auth', 'none', '--bind-addr', '127.0.0.1:0', ...offline, ...profile, ...flags];
  const child = spawn(program, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  const killGroup = () => child.exitCode === null && child.signalCode === null && process.kill(-child.pid, 'SIGKILL');
  process.once('exit', killGroup);

  let output = '';
  const host = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      output += chunk;
      const listening = /listening on http:\/\/(127\.0\.0\.1:\d+)\//.exec(output);
      if (listening) resolve(listening[1]);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    exited.then(() => reject(new Error(`code-server exited:\n${output}`)), reject);
  });

  return {
    host,
    url: `http://${host}/?folder=${encodeURIComponent(sandbox.workspace)}`,
    async stop() {
      process.off('exit', killGroup);
      killGroup();
      await exited;
    },
  };
}
