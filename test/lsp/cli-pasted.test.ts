import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claim, proxyConfig } from '../support/manifests';
import { brief, checkJson, leadline, project } from '../support/project';

const ROW = 'worker   Ready   <none>   5d   v1.30.1   <none>   <none>\n';

test('pasted text is read on standard input and in a named file, and never in a search', async () => {
  const cwd = project({ 'a.txt': ROW, 'b.md': `It fails:\n\n    ${ROW}`, 'c.log': ROW });
  const input = [1, 2, 3, 4].map((n) => `nameserver 10.0.0.${n}\n`).join('');
  expect(brief(await checkJson(cwd, ['-', 'a.txt', 'b.md'], { input }))).toEqual([
    '<stdin>:4 dns/too-many-nameservers',
    'a.txt:1 node/no-usable-address',
    'b.md:3 node/no-usable-address',
  ]);
  expect(await checkJson(cwd)).toEqual([]);
});

test.each(['', 'Hello there.\n', 'colour: red\n'])('%j on standard input is not called healthy', async (input) => {
  const { status, stdout } = await leadline(['check', '-'], { cwd: project(), input });
  expect(status).toBe(2);
  expect(stdout).toMatch(/^Nothing was understood in <stdin>, so it was not checked\.[^\n]*\n$/);
});

test('a named file that was not understood is said beside one that was', async () => {
  const cwd = project({ 'a.yaml': claim('data'), 'notes.txt': 'Hello there.\n', 'other.yaml': 'colour: red\n' });
  const args = ['check', '.', 'notes.txt'];
  expect((await leadline(args, { cwd })).stdout).toMatch(
    /^Nothing was understood in notes\.txt,.*\n\nNo findings in 2 files/,
  );
  const { stdout, stderr } = await leadline([...args, '--format', 'json'], { cwd });
  expect(JSON.parse(stdout).findings).toEqual([]);
  expect(stderr).toContain('Nothing was understood in notes.txt');
});

test('--fix corrects a manifest inside a page, and leaves the rest', async () => {
  const page = (value) => `# Setup\n\nUse this:\n\n\`\`\`yaml\n${proxyConfig(`nodePortAddresses: ${value}`)}\`\`\`\n`;
  const cwd = project({ 'setup.md': page('10.0.0.0/8') });
  expect((await leadline(['check', '--fix', 'setup.md'], { cwd })).status).toBe(0);
  expect(readFileSync(join(cwd, 'setup.md'), 'utf8')).toBe(page('[10.0.0.0/8]'));
});

test('among many volumes that are alike, a claim is held against the one that its name ties it to', async () => {
  const row = (...cells) => `${cells.map((cell) => cell.padEnd(18)).join('')}\n`;
  const input = [
    row('NAME', 'STATUS', 'VOLUME', 'CAPACITY', 'ACCESS MODES', 'STORAGECLASS', 'AGE'),
    row('logs-pvc', 'Pending', '', '', '', 'fast', '5m'),
    '\n',
    row('NAME', 'CAPACITY', 'ACCESS MODES', 'RECLAIM POLICY', 'STATUS', 'CLAIM', 'STORAGECLASS', 'REASON', 'AGE'),
    ...['a', 'b', 'logs', 'c'].map((name) =>
      row(`${name}-pv`, '1Gi', 'RWO', 'Retain', 'Available', '', 'slow', '', '5m'),
    ),
  ].join('');
  expect(await checkJson(project(), ['-'], { input })).toMatchObject([
    { rule: 'storage/class-mismatch', message: expect.stringContaining('"logs-pv"') },
  ]);
});
