// After a few renders, a small process starts the tools.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/language-client';
import { brief, CHECKOUT, checkJson, isolatedEnv, project } from '../support/project';

const NAMES = Array.from({ length: 30 }, (_, index) => `app-${index + 10}`);

/** Each overlay has a fault that only its render shows. */
const overlays = () =>
  project(
    Object.fromEntries(
      NAMES.flatMap((name) => [
        [`${name}/kustomization.yaml`, 'resources: [map.yaml]\nnameSuffix: _x'],
        [`${name}/map.yaml`, `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}`],
      ]),
    ),
  );

/** The real kustomize, which first runs a line of shell if the spawner has started it. */
function kustomizeThat(line) {
  const bin = project({
    kustomize: `#!/bin/sh\nif grep -q spawner.js /proc/$PPID/cmdline; then ${line}; fi\nPATH="\${PATH#*:}" exec kustomize "$@"`,
  });
  chmodSync(join(bin, 'kustomize'), 0o755);
  return { PATH: bin + delimiter + process.env.PATH, log: () => readFileSync(join(bin, 'kustomize.log'), 'utf8') };
}

const isRunning = (pid) =>
  new RegExp(`^\\s*${pid}\\s+[^Z\\s]`, 'm').test(execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' }));

describe.skipIf(process.platform !== 'linux')('the spawner', () => {
  test.each([
    ['runs', 'echo ran >> "$0.log"'],
    ['is killed', 'echo ran >> "$0.log"; kill -9 $PPID'],
  ])('every overlay is rendered when it %s', async (_title, line) => {
    const { PATH, log } = kustomizeThat(line);
    const findings = await checkJson(overlays(), [], { env: { PATH } });
    expect(log()).toContain('ran');
    expect(brief(findings).map((each) => each.replace(/\/.* /, ' '))).toEqual(
      NAMES.map((name) => `${name} api/invalid-value`),
    );
  });

  test('ends with its tools, even when the command line is killed', async () => {
    const { PATH, log } = kustomizeThat('echo $$ $PPID >> "$0.log"; exec sleep 600');
    const options = { cwd: overlays(), env: isolatedEnv({ PATH }) };
    const child = spawn(process.execPath, [join(CHECKOUT, 'dist/cli.js'), 'check'], options);
    onTestFinished(() => void child.kill('SIGKILL'));
    await eventually(() => expect(log()).toMatch(/\d\n/));
    expect(log().trim().split(/\s/).every(isRunning)).toBe(true);
    child.kill('SIGKILL');
    await once(child, 'exit');
    await eventually(() => expect(log().trim().split(/\s/).filter(isRunning)).toEqual([]), 5000);
  });
});
