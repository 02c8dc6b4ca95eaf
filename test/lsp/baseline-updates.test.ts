import { readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deployment, object, pod } from '../support/manifests';
import { checkJson, leadline, project, writeFiles } from '../support/project';

const FILE = '.leadline-baseline.json';
const update = (cwd, ...paths) => leadline(['check', '--update-baseline', ...paths], { cwd, env: { PATH: '' } });
const entriesIn = (cwd) => JSON.parse(readFileSync(join(cwd, FILE), 'utf8')).findings;
const withEntries = (findings) => ({ [FILE]: JSON.stringify({ format: 1, findings }) });

test('of list items with no name, the new one is flagged, or all if the baseline cannot tell', async () => {
  const ports = (...numbers) => ({
    'a.yaml': deployment(
      'web',
      [],
      [`containers: [{name: a, image: a, ports: [${numbers.map((each) => `{containerPort: ${each}}`)}]}]`],
    ),
  });
  const cwd = project(ports(70000));
  const known = async () => (await checkJson(cwd)).map((finding) => finding.known);
  await update(cwd);
  writeFiles(cwd, ports(90000, 70000));
  expect(await known()).toEqual([false, true]);

  writeFiles(cwd, withEntries(entriesIn(cwd).map((entry) => ({ ...entry, marks: undefined }))));
  expect(await known()).toEqual([false, false]);
  writeFiles(cwd, ports(90000));
  expect(await known()).toEqual([true]);
});

test('the baseline is the same whatever a Secret holds', async () => {
  const entriesWith = async (value) => {
    const cwd = project({
      'a.yaml': object('v1', 'Secret', 'login', `stringData: {pin: [${value}]}`),
      'kustomization.yaml': `secretGenerator: [{literals: [${value}, {pin: ${value}}]}]\n`,
    });
    await update(cwd);
    return entriesIn(cwd);
  };
  const entries = await entriesWith(1234);
  expect(entries).not.toEqual([]);
  expect(await entriesWith(5678)).toEqual(entries);
});

test('a chart that was not rendered is neither recorded nor dimmed', async () => {
  const cwd = project({
    ...withEntries([{ file: 'Chart.yaml', rule: 'manifest/render', field: 'apiVersion', severity: 'info' }]),
    'Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  });
  expect(await checkJson(cwd, ['--allow-incomplete'], { env: { PATH: '' } })).toMatchObject([
    { rule: 'manifest/render', known: false },
  ]);
  await update(cwd);
  expect(entriesIn(cwd)).toEqual([]);
});

test("updates at once keep each other's entries, also past the lock of one that was killed", async () => {
  const names = ['a.yaml', 'b.yaml', 'c.yaml', 'd.yaml'];
  const cwd = project(Object.fromEntries(names.map((name) => [name, pod('dnsPolicy: default')])));
  writeFiles(cwd, { [`${FILE}.lock`]: '' });
  utimesSync(join(cwd, `${FILE}.lock`), 0, 0);
  await update(cwd, names[0]);
  await Promise.all(names.slice(1).map((name) => update(cwd, name)));
  expect(entriesIn(cwd).map(({ file }) => file)).toEqual(names);
  expect(readdirSync(cwd).sort()).toEqual([FILE, ...names]);
});

test.skipIf(process.platform === 'win32')('a baseline outside the repository is used only if it is named', async () => {
  const outside = join(project(withEntries([])), FILE);
  const before = readFileSync(outside, 'utf8');
  const files = { '.git/HEAD': '', 'a.yaml': pod('dnsPolicy: default') };
  const [linked, configured] = [project(files), project({ ...files, '.leadline.yaml': `baseline: ${outside}\n` })];
  symlinkSync(outside, join(linked, FILE));
  for (const result of [await update(linked), await update(linked, '--baseline', FILE), await update(configured)])
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('outside the repository') });
  expect(readFileSync(outside, 'utf8')).toBe(before);
  expect((await update(configured, '--baseline', outside)).status).toBe(0);
});
