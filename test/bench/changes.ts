// Work on a part of a repository, or on one that was checked before, beside a first check of the whole.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseAllDocuments } from 'yaml';
import { yamlFilesIn } from './check';
import { firstCheck, laterCheck } from './command';
import { inTurns, median, repeats, row } from './measure';
import { openDocument, openSession, OUR_SERVER } from './session';
import { writeWorkspace } from './workloads';

/** The server saves its compiled code a second after it starts. */
const COMPILED_CODE_MS = 1500;

function firstOfKind(folder, kind) {
  const pattern = new RegExp(`^kind: (${kind})$`, 'm');
  const path = yamlFilesIn(folder)
    .sort()
    .find((each) => !each.includes('/templates/') && pattern.test(readFileSync(each, 'utf8')));
  if (!path) throw new Error(`${folder} has no ${kind}.`);
  return path;
}

/** A comment would leave every render as it was, so this changes the object. */
function setLabel(path, value) {
  const documents = parseAllDocuments(readFileSync(path, 'utf8'));
  documents.find((document) => document.has('metadata')).setIn(['metadata', 'labels', 'round'], value);
  writeFileSync(path, documents.join(''));
}

export async function benchSecondCheck(scratch, original) {
  const folder = join(scratch, 'second', basename(original));
  cpSync(original, folder, { recursive: true, verbatimSymlinks: true });
  const manifest = firstOfKind(folder, 'HelmRelease|Deployment');
  let round = 0;
  function afterChange() {
    setLabel(manifest, `round-${++round}`);
    return laterCheck(folder);
  }
  const times = await inTurns(
    repeats(3),
    () => firstCheck(folder),
    () => laterCheck(folder),
    afterChange,
  );
  const [first, second, changed] = times.map(median);
  row(`A second \`check\` on ${basename(folder)}, beside the first`, second, first, 'ms', 0.25);
  row('The same after one manifest has changed', changed, first, 'ms', 0.25);
}

export async function benchOneRelease(scratch, folder, path = firstOfKind(folder, 'HelmRelease')) {
  const name = relative(folder, path);
  writeWorkspace(join(scratch, 'lone'), 0);
  const warming = await openSession(process.execPath, OUR_SERVER, join(scratch, 'lone'), 1000);
  await sleep(COMPILED_CODE_MS);
  await warming.stop();

  async function open() {
    const session = await openDocument(process.execPath, OUR_SERVER, folder, name, readFileSync(path, 'utf8'));
    return session.rendered().finally(session.stop);
  }
  const times = await inTurns(
    repeats(3),
    () => firstCheck(folder),
    () => firstCheck(path),
    open,
  );
  const [whole, one, opened] = times.map(median);
  row(`\`check\` on ${name} with an empty cache, beside all of ${basename(folder)}`, one, whole, 'ms', 0.4);
  row('Starting the server and opening that file, to its rendered squiggles', opened, whole, 'ms', 0.4);
}
