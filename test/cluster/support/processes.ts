import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/** Starts a program from PATH, with its output in a log file. */
export function startProcess(command, args, logFile, env = {}) {
  const log = openSync(logFile, 'w');
  const child = spawn(command, args, { stdio: ['ignore', log, log], env: { ...process.env, ...env } });
  closeSync(log);
  running.add(child);
  let failure;
  child.on('error', (error) => (failure = `${command} could not start. Is it on PATH? ${error.message}`));
  const ended = new Promise((resolve) => child.on('close', resolve)).then(() => running.delete(child));
  return {
    assertRunning() {
      if (!running.has(child))
        throw new Error(failure ?? `${command} stopped:\n${readFileSync(logFile, 'utf8').slice(-3000)}`);
    },
    async stop() {
      child.kill('SIGKILL');
      await ended;
    },
  };
}

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Polls until `check` gives something truthy, and returns that. An error from `check` ends the wait. */
export async function waitFor(what, check, { timeout = 180_000, interval = 100 } = {}) {
  const deadline = Date.now() + timeout;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(interval);
  }
}
