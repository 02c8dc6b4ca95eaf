// Writes the definitions of common add-ons to dist/definitions, from the types in the @kubernetes-models packages.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const SCOPE = '@kubernetes-models/';
/** The add-ons' types refer to Kubernetes' own in these. */
const SHARED = ['kubernetes-models', `${SCOPE}apimachinery`];
const READER = new URL('./model-types.mjs', import.meta.url);

/** Reading the types takes seconds, so the result is kept until a package or the reader changes. */
async function extracted(root, addOns) {
  const manifests = [...addOns, ...SHARED].map((name) => join(root, 'node_modules', name, 'package.json'));
  const hash = createHash('sha256');
  for (const file of [READER, ...manifests]) hash.update(readFileSync(file));
  const cached = join(root, 'node_modules/.cache/leadline', `definitions-${hash.digest('hex').slice(0, 16)}.json`);
  if (!existsSync(cached)) {
    const { readGroups } = await import(READER);
    const groups = Object.entries(readGroups(join(root, 'node_modules'), addOns));
    const kinds = groups.flatMap(([, { kinds }]) => Object.keys(kinds));
    const files = [['index', kinds], ...groups].map(([name, data]) => [`${name}.json`, JSON.stringify(data)]);
    mkdirSync(dirname(cached), { recursive: true });
    writeFileSync(`${cached}.${process.pid}`, JSON.stringify(files));
    renameSync(`${cached}.${process.pid}`, cached);
  }
  return JSON.parse(readFileSync(cached, 'utf8'));
}

/** Writes a file for each API group, and a list of the kinds. Returns the packages' folders, for the licence notices. */
export async function writeDefinitions(root) {
  const { devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const addOns = Object.keys(devDependencies).filter((name) => name.startsWith(SCOPE));
  const files = await extracted(root, addOns);
  const folder = join(root, 'dist/definitions');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
  return [...addOns, ...SHARED].map((name) => `node_modules/${name}`);
}
