// Every kind of command that `why`, the Stuck view and a pasted claim get is run by a shell, under real controllers.
//
// A scenario has `setUp`, which gets something stuck, and `offers`, the ids of the commands that its entry must have, in order.
// It is staged once for each command that changes something. It may also say:
// - `entry`, `cause`: the kind of the entry, if there are several, and what its cause must say;
// - `pasted`: the commands come from `leadline check` on this form of kubectl's output, not from `why`;
// - `title`: what the title of the first command that changes something must say;
// - `before`: what the command's title tells the person to do first;
// - `gets`, `cordoned`: the volume that a claim must end up with, and the nodes that must stay cordoned.
//
// LEADLINE_SCENARIOS, a regular expression, stages only the scenarios whose names it matches.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { COMMAND_IDS } from '../../server/src/model/command';
import { leadline, run } from '../support/project';
import { toYaml } from './support/differential';
import { CONTROLLERS, isPlaced, startStage } from './support/scheduling/stage';
import { CLAIM_SCENARIOS } from './support/stuck/claim-scenarios';
import { eventually, sceneOn } from './support/stuck/scene';
import { startStandIns } from './support/stuck/stand-ins';
import { WORKLOAD_SCENARIOS } from './support/stuck/workload-scenarios';

const onlyReads = (id) => id.startsWith('see-');
const SCENARIOS = { ...CLAIM_SCENARIOS, ...WORKLOAD_SCENARIOS };
const WANTED = new RegExp(process.env.LEADLINE_SCENARIOS ?? '');
const TRIALS = Object.entries(SCENARIOS)
  .filter(([name]) => WANTED.test(name))
  .flatMap(([name, scenario]) =>
    scenario.offers.flatMap((id, index) => (onlyReads(id) ? [] : { ...scenario, name: `${name}-${index}`, id, index })),
  );
const WORKLOADS = ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'Job'];
const SHELLS_AT_ONCE = 8;

let stage, stopStandIns;
/** By the name of a trial: what was seen, or the `error` that ended it. */
const seen = Object.fromEntries(TRIALS.map(({ name }) => [name, {}]));

/** A trial that fails leaves the others to go on. */
async function forEachTrial(step, atOnce = TRIALS.length) {
  const left = TRIALS.filter(({ name }) => !seen[name].error);
  const lane = async () => {
    for (let trial; (trial = left.shift());)
      await step(trial, sceneOn(stage, trial.name), seen[trial.name]).catch(
        (error) => (seen[trial.name].error = error),
      );
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
}

/** The commands of `why` must say their namespace. Pasted text may not show it. */
function shell(command, { name, pasted }) {
  const { kubeconfig, directory, write } = stage.plane;
  const config = JSON.parse(readFileSync(kubeconfig, 'utf8'));
  if (pasted) config.contexts[0].context.namespace = name;
  return run('timeout', ['150', 'sh', '-c', command], {
    env: { KUBECONFIG: write(`${name}.kubeconfig`, config), KUBECACHEDIR: directory },
  });
}

async function why() {
  const { kubeconfig, directory } = stage.plane;
  const { stdout, stderr } = await leadline(['why', '--format', 'json', '--kubeconfig', kubeconfig], {
    cwd: directory,
  });
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout).stuck;
}

async function everything() {
  const kinds = ['Pod', 'PersistentVolumeClaim', 'PersistentVolume', 'Node', ...WORKLOADS];
  return (await Promise.all(kinds.map((kind) => stage.list(kind)))).flat();
}

const of = (name, objects) =>
  objects.filter(
    ({ metadata, spec }) =>
      (metadata.namespace ?? spec.claimRef?.namespace) === name || metadata.name.startsWith(`${name}-`),
  );

async function pastedCommands({ name, pasted }, objects) {
  const storage = objects.filter(({ kind }) => kind.startsWith('PersistentVolume'));
  const names = storage.map(({ kind, metadata }) => `${kind}/${metadata.name}`).join(' ');
  const asWritten = ({ apiVersion, kind, metadata: { name, namespace }, spec }) => ({
    apiVersion,
    kind,
    metadata: { name, namespace },
    spec,
  });
  const input =
    pasted === 'manifests'
      ? toYaml(...storage.map(asWritten))
      : (await shell(`kubectl ${pasted} ${names}`, { name, pasted })).stdout;
  const { stdout } = await leadline(['check', '--format', 'json', '-'], { input, cwd: stage.plane.directory });
  return JSON.parse(stdout).findings.flatMap(({ commands = [] }) => commands);
}

/** What does not yet run, by the cluster's own word. */
function unwell(objects) {
  const isWell = ({ kind, metadata, spec, status }) => {
    if (metadata.deletionTimestamp) return false;
    if (kind === 'Pod') return status.phase === 'Running';
    if (kind === 'PersistentVolumeClaim') return status.phase === 'Bound';
    if (kind === 'Job') return status.ready === 1;
    if (!WORKLOADS.includes(kind)) return true;
    const counts = kind === 'DaemonSet' ? [status.numberReady] : [status.replicas, status.readyReplicas];
    if (kind === 'Deployment' || kind === 'StatefulSet') counts.push(status.updatedReplicas);
    return (
      status.observedGeneration === metadata.generation && counts.every((count = 0) => count === (spec.replicas ?? 1))
    );
  };
  return objects.filter((object) => !isWell(object)).map(({ kind, metadata }) => `${kind} ${metadata.name}`);
}

beforeAll(async () => {
  stage = await startStage({
    controllers: [...CONTROLLERS, 'garbagecollector'],
    serviceAccounts: true,
  });
  stopStandIns = startStandIns(stage);
  await forEachTrial(({ name }) => stage.addNamespace(name), SHELLS_AT_ONCE);
  await forEachTrial(({ setUp }, scene) => setUp(scene));

  const [before, stuck] = [await everything(), await why()];
  await forEachTrial(async (trial, scene, own) => {
    own.before = of(trial.name, before);
    own.entry = stuck.find(({ namespace, kind }) => namespace === trial.name && kind === (trial.entry ?? kind));
    own.commands = trial.pasted ? await pastedCommands(trial, own.before) : own.entry?.commands;
    expect(
      own.commands?.map(({ id }) => id),
      JSON.stringify(own.entry),
    ).toEqual(trial.offers);
    await trial.before?.(scene);
    for (const { command } of own.commands.filter(({ id }, index) => onlyReads(id) || index === trial.index))
      expect(await shell(command, trial), command).toMatchObject({ status: 0 });
  }, SHELLS_AT_ONCE);

  const running = TRIALS.filter(({ name }) => !seen[name].error);
  await eventually('every cure', async () => {
    const now = await everything();
    return running.every(({ name }) => unwell(of(name, now)).length === 0);
  }).catch(() => {});
  // The garbage collector acts last.
  await sleep(3000);
  const [after, left] = [await everything(), await why()];
  for (const { name } of running)
    Object.assign(seen[name], { after: of(name, after), left: left.filter(({ namespace }) => namespace === name) });
});

afterAll(async () => {
  await stopStandIns?.();
  await stage?.plane.stop();
});

test('every kind of command has a scenario', () => {
  expect(new Set(Object.values(SCENARIOS).flatMap(({ offers }) => offers))).toEqual(new Set(COMMAND_IDS));
});

function isNamedIn(title, object) {
  const { kind, metadata } = object;
  const noun = { Pod: 'pod', PersistentVolumeClaim: 'claim', PersistentVolume: 'volume' }[kind];
  if (new RegExp(`deletes[^;]* the ${noun}s? ("[^"]+"(, | and ))*"${metadata.name}"`).test(title)) return true;
  const pods = kind === 'Pod' && /(replaces|deletes) the (Pending )?pods of the \w+ "web"/.exec(title);
  return !!pods && !(pods[2] && isPlaced(object));
}

test.each(TRIALS)(
  '$name: $id finishes, cures, and removes only what it names',
  ({ name, index, cause, title: firstTitle, gets, cordoned = [] }) => {
    const { error, before, entry, commands, after, left } = seen[name];
    if (error) throw error;
    const { title, removes, command } = commands[index];
    expect(entry.cause).toMatch(cause ?? /./);
    expect(commands.find(({ id }) => !onlyReads(id)).title).toMatch(firstTitle ?? /./);
    expect(commands[0].removes).toBe(false);
    expect({ unwell: unwell(after), left }, command).toEqual({ unwell: [], left: [] });

    const ofKind = (objects, pattern) => objects.filter(({ kind }) => pattern.test(kind));
    const removed = ofKind(before, /^(Pod|PersistentVolume)/).filter(
      ({ metadata }) => !after.some((other) => other.metadata.uid === metadata.uid),
    );
    const names = (objects) => objects.map(({ metadata }) => metadata.name);
    expect(names(removed.filter((object) => !isNamedIn(title, object))), title).toEqual([]);
    if (!removes) expect(names(removed.filter((object) => object.kind !== 'Pod' || isPlaced(object)))).toEqual([]);

    // A provisioner would delete these, with their data.
    const volumes = ofKind(after, /^PersistentVolume$/);
    const doomed = volumes.filter(
      ({ spec, status }) => status.phase !== 'Bound' && spec.persistentVolumeReclaimPolicy === 'Delete',
    );
    for (const { spec } of doomed) expect(title).toContain(`"${spec.claimRef.name}" and any data there`);
    if (gets)
      expect(volumes.find(({ metadata }) => metadata.name === `${name}-${gets}`)).toMatchObject({
        spec: { persistentVolumeReclaimPolicy: 'Retain' },
        status: { phase: 'Bound' },
      });
    expect(names(ofKind(after, /^Node$/).filter(({ spec }) => spec.unschedulable))).toEqual(
      cordoned.map((letter) => `${name}-${letter}`),
    );
  },
);
