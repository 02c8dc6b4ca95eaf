// Collects the licences of the packages that ended up in the bundles, which the source maps list.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const dist = fileURLToPath(new URL('../dist', import.meta.url));
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

const packageFolders = readdirSync(dist)
  .filter((file) => file.endsWith('.js.map'))
  .flatMap((file) => readJson(join(dist, file)).sources)
  .flatMap((source) => source.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [])
  .map((folder) => resolve(dist, folder));

const notices = [...new Set(packageFolders)].map((folder) => {
  const { name, version, license } = readJson(join(folder, 'package.json'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
});

const sections = ['Leadline includes code from these packages.', ...new Set(notices.sort())];
writeFileSync(join(dist, 'THIRD-PARTY-NOTICES.txt'), `${sections.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
