// Files that --fix once damaged. test/cluster/safe-fixes.test.ts has the chart among them, with helm.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { brief, CHECKOUT, checkJson, project } from '../support/project';

const FOLDER = join(CHECKOUT, 'test/bad-fixes');

const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => /\.(yaml|j2)$/.test(name))
      .map((name) => [name.replaceAll('\\', '/'), readFileSync(join(folder, name), 'utf8')]),
  );

/** What was meant, where that is beyond doubt. */
const MENDED = {
  'json.yaml': (text) => text.replace(/\[.*\]/, "'$&'"),
  'secret.yaml': (text) => text.replace(/\[.*\]/, '"$&"'),
};

async function fixed(name) {
  const cwd = project();
  cpSync(join(FOLDER, name), cwd, { recursive: true });
  const findings = await checkJson(cwd, ['--fix'], { env: { PATH: '' } });
  return { files: filesIn(cwd), findings: findings.filter(({ severity }) => severity !== 'info') };
}

test.each(['empties-block', 'swallows-containers', 'wrong-meaning'])(
  '%s is mended, or keeps its finding',
  async (name) => {
    const { files, findings } = await fixed(name);
    for (const [file, text] of Object.entries(filesIn(join(FOLDER, name)))) {
      expect(files[file]).toBe(MENDED[file]?.(text) ?? text);
      const isFaulty = findings.some((finding) => finding.file === file);
      expect(isFaulty, file).toBe(!MENDED[file]);
    }
    expect(findings.flatMap(({ fixes }) => fixes).filter(({ safe }) => safe)).toEqual([]);
  },
);

test.each(['destroys-template', 'destroys-template-j2'])('%s gets no finding and no edit', async (name) => {
  const { files, findings } = await fixed(name);
  expect(brief(findings)).toEqual([]);
  expect(files).toEqual(filesIn(join(FOLDER, name)));
});
