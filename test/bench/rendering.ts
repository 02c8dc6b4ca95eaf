import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TYPING_PAUSE_MS } from '../../server/src/lsp/pauses';
import { yamlFilesIn } from './check';
import { firstCheck } from './command';
import { inTurns, median, offlineEnv, repeats, row, wallTime } from './measure';
import { openFile, OUR_SERVER } from './session';
import { deployments, writeAll } from './workloads';

const SETTLE_MS = 1000;

const policies = (first, second) => `first: ${first}\nsecond: ${second}\n`;
const patch = (name, line) =>
  `apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: ${name}, namespace: shop}\nspec:\n  ${line}\n`;

/** Twenty Deployments. The edit breaks one in a way that only the render shows. */
export async function benchRenderedEdits(scratch) {
  const folder = join(scratch, 'rendered');
  const withPolicy = (index, key) => (text) =>
    text.replace(`image: registry.example/app-${index}:1.0`, `$&\n          imagePullPolicy: {{ .Values.${key} }}`);
  const files = {
    'base/kustomization.yaml': 'resources: [all.yaml]\n',
    'base/all.yaml': deployments(500),
    'prod/kustomization.yaml': 'resources: [../base]\npatches: [{path: patch.yaml}]\n',
    'prod/patch.yaml': `${patch('app-0', 'strategy: {type: Wrong}')}---\n${patch('app-1', 'selector: {matchLabels: {app: app-1}}')}`,
    'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
    'chart/values.yaml': policies('Wrong', 'Always'),
    'chart/templates/all.yaml': withPolicy(1, 'second')(withPolicy(0, 'first')(deployments(500))),
  };
  writeAll(folder, files);
  for (const [what, name, part, command] of [
    ['patch', 'prod/patch.yaml', '{app: app-1', ['kustomize', ['build', join(folder, 'prod')]]],
    ['values file', 'chart/values.yaml', 'Always', ['helm', ['template', join(folder, 'chart')]]],
  ]) {
    const session = await openFile(process.execPath, OUR_SERVER, folder, name, files[name]);
    await sleep(SETTLE_MS);
    const edit = session.toggle(part, { adds: true });
    // A finding goes as soon as its text is touched, so only the edit that raises it waits for a render.
    async function raise() {
      const time = await edit();
      await edit();
      await sleep(SETTLE_MS);
      return time - TYPING_PAUSE_MS;
    }
    const times = await inTurns(11, raise, () => sleep(100).then(() => wallTime(...command)));
    row(
      `Edit in a ${what} to squiggle, less the pause, beside one run of ${command[0]}`,
      ...times.map(median),
      'ms',
      1.5,
    );
    await session.stop();
  }
}

/** One run for each chart, and for each overlay that no other builds on. */
function rendererRuns(folder) {
  const files = yamlFilesIn(folder);
  const [charts, overlays] = ['Chart.yaml', 'kustomization.yaml'].map((name) =>
    files.filter((path) => basename(path) === name),
  );
  const bases = overlays.flatMap((path) =>
    Array.from(readFileSync(path, 'utf8').matchAll(/^\s*- +(\S+)\s*$/gm), ([, name]) => resolve(dirname(path), name)),
  );
  const isSubchart = (path) => existsSync(join(path, '../../../Chart.yaml'));
  const isLocal = (path) => !/:\/\/|github\.com\//.test(readFileSync(path, 'utf8').replace(/#.*/g, ''));
  return [
    ...charts
      .filter((path) => !isSubchart(path))
      .map((path) => ['helm', ['template', '--skip-schema-validation', dirname(path)]]),
    ...overlays
      .filter((path) => !bases.includes(dirname(path)) && isLocal(path))
      .map((path) => ['kustomize', ['build', dirname(path)]]),
  ];
}

export async function benchRenderedCheck(folder, goal) {
  const runs = rendererRuns(folder);
  const options = { stdio: 'ignore', env: offlineEnv() };
  function oneAfterAnother() {
    const start = performance.now();
    for (const [program, args] of runs) spawnSync(program, args, options);
    return performance.now() - start;
  }
  const times = await inTurns(repeats(3), () => firstCheck(folder), oneAfterAnother);
  row(
    `First \`check\` on ${basename(folder)}, beside its ${runs.length} renders one after another`,
    ...times.map(median),
    'ms',
    goal,
  );
}
