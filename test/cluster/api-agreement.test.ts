// LEADLINE_MANIFESTS names a folder to take the healthy ones from.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { analyse } from '../support/fixture';
import { SEED, seeded } from '../support/random';
import { countsOf, prepare, score } from './support/agreement/compare';
import { HEALTHY, manifestsIn } from './support/agreement/manifests';
import { serverAt } from './support/agreement/server';
import { startControlPlane } from './support/control-plane';
import { fromYaml, report, toYaml } from './support/differential';

const folder = process.env.LEADLINE_MANIFESTS ?? HEALTHY;
let plane, server, trials;

beforeAll(async () => {
  plane = await startControlPlane();
  server = serverAt(plane.api);
  trials = await prepare(server, manifestsIn(folder));
});
afterAll(() => plane?.stop());

const gist = ({ object, how, message, errors }) => `${object.kind}, ${how}: ${message ?? errors}`.slice(0, 400);

function expectAgreement(subject, results) {
  const scored = score(results);
  const { any, values, misses, falseErrors } = scored;
  report(subject, countsOf(scored));
  expect(falseErrors.map(gist)).toEqual([]);
  expect(any.caught / any.refused, misses.map(gist).join('\n')).toBeGreaterThanOrEqual(0.99);
  expect(values.caught / values.refused, misses.map(gist).join('\n')).toBeGreaterThanOrEqual(0.98);
}

test('what the server accepts as it is written has no error', () => {
  const scored = score(trials.asWritten);
  report('Manifests as written', countsOf(scored));
  expect(scored.falseErrors.map(gist)).toEqual([]);
  if (folder === HEALTHY)
    expect(trials.asWritten.filter(({ outcome }) => outcome !== 'accepted').map(gist)).toEqual([]);
});

test('blind slips in built-in kinds', async () => {
  expectAgreement('Blind slips, built-in kinds', await trials.slips(5000, seeded(SEED), false));
});

test('blind slips in custom resources', async () => {
  expectAgreement('Blind slips, custom resources', await trials.slips(1500, seeded(SEED), true));
});

test('objects that are built from the schemas', async () => {
  const { results, fields } = await trials.built(3, seeded(SEED));
  expectAgreement(`Built from the schemas, ${fields} fields`, results);
});

test('a fix that leaves Leadline silent gives an object that the server accepts', async () => {
  const random = seeded(SEED + 1);
  const isError = ({ rule, severity }) => rule.startsWith('api/') && severity === 'error';
  const version = await server.version();
  const fixed = [];
  for (const { object, errors, how } of await trials.slips(1000, random, false)) {
    if (errors.length !== 1) continue;
    for (const { title, apply } of analyse(toYaml(object), { version }).find(isError)?.fixes ?? []) {
      const text = apply()['main.yaml'];
      const isSilent = analyse(text, { version }).every(({ severity }) => severity !== 'error');
      if (isSilent) fixed.push({ object: fromYaml(text)[0], how: `${how}, then ${title}` });
    }
  }
  const answers = await Promise.all(fixed.map(async (each) => ({ ...each, ...(await server.ask(each.object)) })));
  const refused = answers.filter(({ outcome }) => outcome === 'malformed' || outcome === 'invalid');
  report('Fixes of blind slips', { applied: answers.length, 'still refused': refused.length });
  expect(answers.length).toBeGreaterThan(100);
  expect(refused.map(gist)).toEqual([]);
});
