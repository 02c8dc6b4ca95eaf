// After --fix, a chart's template is untouched, or the real helm renders it as it did the healthy one.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { mistakesIn } from '../support/mistakes';
import { brief, CHECKOUT, checkJson, project, run } from '../support/project';
import { EFFORT } from '../support/properties';
import { SEED, seeded } from '../support/random';
import { CHART, TEMPLATE } from '../support/templates';

const FILE = 'templates/web.yaml';

async function rendered(cwd, chart = '.') {
  const { stdout, stderr } = await run('helm', ['template', 'shop', chart, '--set', 'enabled=true'], { cwd });
  return parse(stdout) ?? stderr;
}

test.each([
  ['renders', 'enabled: true'],
  ['is switched off', 'enabled: false'],
])('mistakes in a template that %s', async (_, enabled) => {
  const healthy = await rendered(project(CHART));
  expect(healthy.kind).toBe('Deployment');
  const random = seeded(SEED);
  const mistakes = mistakesIn(TEMPLATE);
  const isShift = ({ where }) => where.includes('shifted');
  const chosen = [
    { typed: TEMPLATE.replace('value: "3"', 'value: 3'), where: 'a number with no quotes' },
    ...[mistakes.filter(isShift), mistakes.filter((one) => !isShift(one))].flatMap((among) =>
      random.times(10 * (EFFORT || 1), () => random.pick(among)),
    ),
  ];
  const chartWith = (typed) => ({
    ...CHART,
    'values.yaml': CHART['values.yaml'].replace('enabled: true', enabled),
    [FILE]: typed,
  });
  const cwd = project(
    Object.fromEntries(
      chosen.flatMap(({ typed }, index) =>
        Object.entries(chartWith(typed)).map(([name, text]) => [`${index}/${name}`, text]),
      ),
    ),
  );
  await checkJson(cwd, ['--fix']);

  const changed = [...chosen.entries()].filter(
    ([index, { typed }]) => readFileSync(join(cwd, `${index}`, FILE), 'utf8') !== typed,
  );
  expect(changed.map(([index]) => index)).toContain(0);
  for (const [index, { where }] of changed) expect(await rendered(cwd, `./${index}`), where).toEqual(healthy);
});

test('keys that complete what toYaml writes get no finding and no edit', async () => {
  const [original, cwd] = [join(CHECKOUT, 'test/bad-fixes/destroys-template'), project()];
  cpSync(original, cwd, { recursive: true });
  expect(brief(await checkJson(cwd, ['--fix']))).toEqual([]);
  const template = (folder) => readFileSync(join(folder, 'templates/x.yaml'), 'utf8');
  expect(template(cwd)).toBe(template(original));
  expect((await rendered(cwd)).spec.containers[0].volumeMounts).toEqual([{ name: 'a', mountPath: '/a', subPath: 'x' }]);
});

test.each([
  '  finalizers:\n  -{{ " example.com/keep" }}',
  'data:\n  a: "x{{ "\\"" }}',
  'data:\n  a: |{{ "x" | nindent 4 }}',
  'data:{{ "a: b" | nindent 2 }}',
])('a line that only its action makes YAML gets no finding and no edit: %j', async (lines) => {
  const template = `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n${lines}\n`;
  const folder = project({ 'Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0\n', 'templates/a.yaml': template });
  expect((await run('helm', ['template', '.'], { cwd: folder })).status).toBe(0);
  for (const env of [{}, { PATH: '' }]) {
    const findings = await checkJson(folder, ['--fix'], { env });
    expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
  }
  expect(readFileSync(join(folder, 'templates/a.yaml'), 'utf8')).toBe(template);
});
