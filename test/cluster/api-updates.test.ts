// Blind edits over live objects, judged by `kubectl apply --dry-run=server` and by the rules.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { analyse } from '../support/fixture';
import { run } from '../support/project';
import { SEED, seeded } from '../support/random';
import { blindSlip } from './support/agreement/blind-slips';
import { HEALTHY, manifestsIn } from './support/agreement/manifests';
import { serverAt } from './support/agreement/server';
import { ok, startControlPlane } from './support/control-plane';
import { fromYaml, report, tally, toYaml } from './support/differential';

const ROUNDS = Number(process.env.LEADLINE_ROUNDS ?? 12);
/** The server would call the addresses in the first two, and a review is never stored. */
const NEVER_CREATED = /WebhookConfiguration$|^APIService$|Review$/;
/** These would refuse or change the other objects. */
const ADMITS_OTHERS = /^(LimitRange|ValidatingAdmissionPolicyBinding)$/;
const MANIFESTS = [...manifestsIn(HEALTHY), ...fromYaml(readFileSync(`${HEALTHY}/../guarded.yaml`, 'utf8'))];

let cluster;
let server;
let options;
/** The files of the live objects, in sets that have each name once. */
const sets = [];

function kubectl(args, items) {
  const flags = ['--kubeconfig', cluster.kubeconfig, '--cache-dir', cluster.directory, '-f', '-'];
  // kubectl would validate a List itself, and stop at its first fault.
  return run('kubectl', [...args, ...flags], { input: items.map((item) => JSON.stringify(item)).join('\n') });
}

/** As `-o name` prints it. */
function nameOf({ apiVersion, kind, metadata }) {
  const group = String(apiVersion).split('/').at(-2);
  return `${String(kind).toLowerCase()}${group ? `.${group}` : ''}/${metadata?.name}`;
}

const identityOf = (object) =>
  JSON.stringify([object.apiVersion, object.kind, object.metadata?.name, object.metadata?.namespace]);

async function applicable(objects) {
  const { stdout } = await kubectl(['apply', '--dry-run=server', '-o', 'name'], objects);
  const names = stdout.split('\n');
  return objects.map((object) => names.includes(nameOf(object)));
}

const errorsIn = (object) =>
  analyse(toYaml(object), {
    ...options,
    live: options.live.filter(({ kind }) => [object.kind, 'CustomResourceDefinition'].includes(kind)),
  }).filter(({ severity }) => severity === 'error');

beforeAll(async () => {
  cluster = await startControlPlane();
  server = serverAt(cluster.api);
  const isDefinition = ({ kind }) => kind === 'CustomResourceDefinition';
  await kubectl(['apply'], MANIFESTS.filter(isDefinition));
  await kubectl(['wait', '--for=condition=Established'], MANIFESTS.filter(isDefinition));
  const stored = MANIFESTS.filter(({ kind }) => !NEVER_CREATED.test(kind) && !ADMITS_OTHERS.test(kind));
  const unique = [...new Map(stored.map((object) => [nameOf(object), object])).values()];
  const live = [];
  // An object that was created has no record of its file, so apply merges it another way.
  for (const verb of ['apply', 'create']) {
    await ok(cluster.api.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: verb } }));
    const files = unique.map((object) => ({ ...object, metadata: { ...object.metadata, namespace: verb } }));
    // A quota that no controller has counted refuses everything after it.
    files.sort((a, b) => Number(a.kind === 'ResourceQuota') - Number(b.kind === 'ResourceQuota'));
    const made = (await kubectl([verb, '-o', 'name'], files)).stdout.split('\n');
    sets.push(files.filter((object) => made.includes(nameOf(object))));
    live.push(...JSON.parse((await kubectl(['get', '-o', 'json'], sets.at(-1))).stdout).items);
  }
  options = { live, knownKinds: [], serverVersion: (await ok(cluster.api.send('GET', '/version'))).gitVersion };
});

afterAll(() => cluster?.stop());

test('an unchanged file is quiet, and so is the live object saved as a file', () => {
  expect(sets.flat().length).toBeGreaterThan(70);
  const errors = [...sets.flat(), ...options.live].flatMap(errorsIn);
  expect(errors.filter(({ rule }) => rule === 'api/immutable-field').map(({ message }) => message)).toEqual([]);
});

/** An edit that leaves the object its identity, and that the server would take in a new object. */
async function editOf(file, random) {
  for (let attempt = 0; attempt < 8; attempt++) {
    const { object } = blindSlip(file, MANIFESTS, random);
    if (identityOf(object) === identityOf(file) && (await server.ask(object)).outcome === 'accepted') return [object];
  }
  return [];
}

test('edits that cannot be applied are reported, no others are, and the fixes make them apply', async () => {
  const outcomes = [];
  const fixes = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, files] of sets.entries()) {
      const randomFor = (place) => seeded((((SEED + 11) * 1009 + round) * 2 + index) * 7919 + place * 104_729);
      const edits = (await Promise.all(files.map((file, place) => editOf(file, randomFor(place))))).flat();
      const verdicts = await applicable(edits);
      const judged = edits.map((object, place) => ({ object, applies: verdicts[place], errors: errorsIn(object) }));
      outcomes.push(...judged);
      const mendable = judged.filter(({ errors }) => errors.length === 1 && errors[0].rule === 'api/immutable-field');
      const fixed = mendable.flatMap(({ errors }) =>
        errors[0].fixes.flatMap((fix) => fromYaml(fix.apply()['main.yaml'])),
      );
      const mended = fixed.length > 0 ? await applicable(fixed) : [];
      fixes.push(...fixed.map((object, place) => ({ object, applies: mended[place] })));
    }
  }
  const refused = outcomes.filter(({ applies }) => !applies);
  const isReport = ({ rule }) => /^api\/|^storage\/(immutable-field|resize)$/.test(rule);
  const missed = refused.filter(({ errors }) => !errors.some(isReport));
  const falseErrors = outcomes
    .flatMap(({ applies, errors }) => (applies ? errors : []))
    .filter(({ rule }) => rule.startsWith('api/'));
  report('Edits over live objects', {
    edits: outcomes.length,
    'cannot be applied': refused.length,
    'of those reported': refused.length - missed.length,
    'kinds among them': Object.keys(tally(refused.map(({ object }) => object.kind))).length,
    'false errors': falseErrors.length,
    'fixes applied': fixes.length,
  });
  const whyRefused = async ({ object }) =>
    (await kubectl(['apply', '--dry-run=server'], [object])).stderr
      .replace(/^Warning.*\n/gm, '')
      .replace(/\{.{200,}\}/g, '{…}')
      .slice(0, 400);
  for (const miss of missed.slice(0, 20)) process.stdout.write(`Missed: ${await whyRefused(miss)}\n`);
  expect.soft(falseErrors.map(({ message }) => message)).toEqual([]);
  expect.soft(await Promise.all(fixes.filter(({ applies }) => !applies).map(whyRefused))).toEqual([]);
  expect(refused.length).toBeGreaterThan(100);
  expect(missed).toEqual([]);
});
