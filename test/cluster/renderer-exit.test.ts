// A renderer and its staging folder end with the process that started them.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createMessageConnection } from 'vscode-languageserver-protocol/node';
import { URI } from 'vscode-uri';
import { eventually } from '../support/language-client';
import { CHECKOUT, isolatedEnv, project } from '../support/project';

const ENDLESS = '{{ range until 99999 }}{{ range until 99999 }}{{ end }}{{ end }}';

/** A zombie has ended, and only waits for its new parent to notice. */
const isRunning = (pid) =>
  new RegExp(`^\\s*${pid}\\s+[^Z\\s]`, 'm').test(execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' }));

/** Starts the product on a chart that keeps the real helm busy. */
function start(script, ...args) {
  const folder = project({
    'Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0',
    'values.yaml': 'a: 1',
    'templates/a.yaml': ENDLESS,
  });
  const bin = project({
    helm: '#!/bin/sh\n[ "$1" = template ] && echo $$ > "$0.pid"\nPATH="${PATH#*:}" exec helm "$@"',
  });
  chmodSync(join(bin, 'helm'), 0o755);
  const temporary = project();
  const env = isolatedEnv({ PATH: bin + delimiter + process.env.PATH, TMPDIR: temporary });
  const child = spawn(process.execPath, [join(CHECKOUT, 'dist', script), ...args], { cwd: folder, env });
  onTestFinished(() => void child.kill('SIGKILL'));
  const helm = async () => {
    await eventually(() => expect(readFileSync(join(bin, 'helm.pid'), 'utf8')).toMatch(/\d\n/));
    const pid = Number(readFileSync(join(bin, 'helm.pid'), 'utf8'));
    onTestFinished(() => void (isRunning(pid) && process.kill(pid, 'SIGKILL')));
    expect(isRunning(pid)).toBe(true);
    return pid;
  };
  const stages = () => readdirSync(temporary).filter((name) => name.startsWith('leadline-'));
  return { folder, child, exited: once(child, 'exit'), helm, stages };
}

describe.skipIf(process.platform === 'win32')('helm ends', () => {
  test.each(['SIGTERM', 'SIGINT'])('when %s ends the command line', async (signal) => {
    const { child, exited, helm } = start('cli.js', 'check');
    const pid = await helm();
    child.kill(signal);
    expect(await exited).toEqual([null, signal]);
    await eventually(() => expect(isRunning(pid)).toBe(false), 5000);
  });

  test.each([
    ['SIGTERM', (child) => child.kill('SIGTERM'), 'SIGTERM'],
    ['a closed input', (child) => child.stdin.end(), null],
  ])('with its copy of the files, when %s ends the server', async (_title, end, signal) => {
    const { folder, child, exited, helm, stages } = start('server.js', '--stdio');
    const connection = createMessageConnection(child.stdout, child.stdin);
    connection.listen();
    const workspaceFolders = [{ uri: URI.file(folder).toString(), name: 'a' }];
    await connection.sendRequest('initialize', { processId: null, rootUri: null, workspaceFolders, capabilities: {} });
    await connection.sendNotification('initialized', {});
    const uri = URI.file(join(folder, 'values.yaml')).toString();
    await connection.sendNotification('textDocument/didOpen', {
      textDocument: { uri, languageId: 'yaml', version: 1, text: 'a: unsaved' },
    });
    const pid = await helm();
    expect(stages()).toHaveLength(1);
    end(child);
    expect((await exited)[1]).toBe(signal);
    await eventually(() => expect(isRunning(pid)).toBe(false), 5000);
    expect(stages()).toEqual([]);
  });
});
