// Generated trees of overlays and charts, with the real kustomize and helm as judges.
// The tree of a test that fails is left in test-results/trees.

import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFailed, test } from 'vitest';
import { LSPErrorCodes } from 'vscode-languageserver-protocol';
import { startServer } from '../support/language-client';
import { brief, CHECKOUT, project, writeFiles } from '../support/project';
import { SEED, seeded } from '../support/random';
import { report, tally } from './support/differential';
import { applyEdits, changesOfWorkspaceEdit, check } from './support/trees/edits';
import { FAULTS } from './support/trees/faults';
import { generateTrees } from './support/trees/generate';
import { apartFromName, buildAll, errorsOf } from './support/trees/oracle';

const FAULTS_PER_PLACE = 3;
/** `--fix` acts on these unseen, so they are injected wherever they fit. */
const WITH_SAFE_FIX = ['access mode', 'class key'];
const RENAMES_PER_TREE = 5;
const NEW_NAME = 'renamed';

const random = seeded(SEED);
const { healthy: trees, dangling } = await generateTrees(random, 36);
const numbered = (count) => trees.slice(0, count).map((tree, index) => ({ tree, number: index + 1 }));
const distinct = (items) => [...new Set(items)];

function shuffled(items) {
  const left = [...items];
  return items.map(() => left.splice(random.below(left.length), 1)[0]);
}

function keepOnFailure(files) {
  onTestFailed(({ task }) => {
    const folder = join(CHECKOUT, 'test-results/trees', `${SEED}-${task.name}`.replace(/\W+/g, '-'));
    rmSync(folder, { recursive: true, force: true });
    writeFiles(folder, files);
  });
}

const messages = (findings) => findings.map(({ message }) => message).join('\n');

describe('a healthy tree', () => {
  test.for(numbered(10))('is quiet: tree $number', async ({ tree }) => {
    const { files } = tree.write();
    keepOnFailure(files);
    const findings = await check(project(files));
    expect(brief(findings), messages(findings)).toEqual([]);
  });
});

test('a tree whose pods lack a generated ConfigMap is reported where they name it', async () => {
  expect(dangling.length).toBeGreaterThan(0);
  for (const tree of dangling) {
    const findings = await check(project(tree.write().files));
    expect(distinct(findings.map(({ file, rule }) => `${file} ${rule.split('/')[0]}`)), messages(findings)).toEqual([
      'kustomize/components/flags/kustomization.yaml reference',
    ]);
  }
  report(`Trees (seed ${SEED})`, { healthy: trees.length, 'lack a ConfigMap': dangling.length });
});

describe('an injected fault', () => {
  const events = [];
  const sites = shuffled(trees.flatMap((tree) => tree.sites().map((site) => ({ tree, site, ...site }))));
  const faultsAt = (wanted) => distinct(sites.filter(({ place }) => place === wanted).map(({ fault }) => fault));
  // A base feeds the most builds, so it gets every kind of fault.
  const kinds = distinct(sites.map(({ place }) => place)).flatMap((place) =>
    shuffled(faultsAt(place))
      .filter((fault, index) => place === 'base' || index < FAULTS_PER_PLACE || WITH_SAFE_FIX.includes(fault))
      .map((fault) => ({ place, fault })),
  );

  /** The first site of a kind whose fault reaches a build. A later patch or values file overrides some. */
  async function inject({ place, fault }) {
    for (const { tree, site } of sites.filter((each) => each.place === place && each.fault === fault)) {
      const { files, positions } = tree.write({ site });
      const outputs = await buildAll(tree, files);
      const isHealthy = ({ objects }) => objects && !FAULTS[fault].shows(objects);
      const healthy = Object.keys(outputs).filter((command) => isHealthy(outputs[command]));
      if (healthy.length < tree.builds.length) return { tree, files, outputs, healthy, ...positions.get(site) };
    }
    throw new Error('No such fault reaches a build.');
  }

  async function expectNoHarm(title, { tree, outputs, healthy }, files) {
    const after = await buildAll(tree, files);
    for (const [command, before] of Object.entries(outputs)) {
      if (healthy.includes(command)) expect.soft(after[command], `${title} changes ${command}`).toEqual(before);
      else if (before.objects) expect.soft(after[command].error, `${title} breaks ${command}`).toBeUndefined();
    }
  }

  async function tryFix(injected, finding, { title, changes }) {
    const fixed = applyEdits(injected.files, changes);
    await expectNoHarm(title, injected, fixed);
    const left = (await check(project(fixed))).filter(({ rule }) => rule === finding.rule);
    expect.soft(brief(left), `${title} leaves its finding`).toEqual([]);
    events.push('fixes tried');
  }

  async function tryFixAll(injected, folder) {
    const left = await check(folder, '--fix');
    const entries = Object.keys(injected.files).map((file) => [file, readFileSync(join(folder, file), 'utf8')]);
    if (entries.every(([file, text]) => text === injected.files[file])) return;
    await expectNoHarm('--fix', injected, Object.fromEntries(entries));
    expect.soft(brief(left), '--fix leaves a finding').toEqual([]);
    events.push('mended by --fix');
  }

  test.for(kinds)('is reported where it is, and its fixes do no harm: $place, $fault', async (kind) => {
    const injected = await inject(kind);
    keepOnFailure(injected.files);
    const folder = project(injected.files);
    const findings = await check(folder);
    const expected = `${injected.file}:${injected.line + 1} ${FAULTS[kind.fault].rule}`;
    const own = findings.filter(({ rule }) => rule !== FAULTS[kind.fault].otherEnd);
    // Nothing tells which side of a conflict was edited last. One build's own side is shown, and links to the shared one.
    const shared = ({ related }) =>
      related.find(({ file, line }) => file === injected.file && line === injected.line + 1);
    const atFault = own.map((each) => (FAULTS[kind.fault].hasTwoSides ? { ...each, ...shared(each) } : each));
    expect.soft(distinct(brief(atFault)), messages(findings)).toEqual([expected]);
    const breaksBuild = errorsOf(injected.outputs).length > 0;
    events.push(breaksBuild ? 'faults that break a build' : 'faults in the output');

    for (const finding of findings) for (const fix of finding.fixes) await tryFix(injected, finding, fix);
    if (!breaksBuild || findings.some(({ fixes }) => fixes.length > 0)) await tryFixAll(injected, folder);
  });

  test('often has a fix', () => {
    const counts = tally(events);
    report(`Faults in trees (seed ${SEED})`, counts);
    expect(counts['fixes tried']).toBeGreaterThanOrEqual(10);
    expect(counts['mended by --fix']).toBeGreaterThanOrEqual(3);
  });
});

describe('a rename', () => {
  let done = 0;
  const refusals = [];
  const plans = numbered(8).map((plan) => ({
    ...plan,
    mentions: shuffled(plan.tree.mentions()).slice(0, RENAMES_PER_TREE),
  }));

  async function requestRename(server, { file, line, character }) {
    const params = { textDocument: { uri: server.uriOf(file) }, position: { line, character }, newName: NEW_NAME };
    try {
      return { edit: await server.request('textDocument/rename', params) };
    } catch (error) {
      if (error.code !== LSPErrorCodes.RequestFailed) throw error;
      return { refusal: error.message };
    }
  }

  test.for(plans)('changes one name in every build, or is refused: tree $number', async ({ tree, mentions }) => {
    const { files, positions } = tree.write();
    keepOnFailure(files);
    const folder = project(files);
    const server = await startServer(folder);
    const before = await buildAll(tree, files);

    for (const mention of mentions) {
      const { kind, name } = mention.object;
      const position = positions.get(mention);
      await server.open(position.file);
      const { edit, refusal } = await requestRename(server, position);
      await server.close(position.file);
      if (!edit) {
        refusals.push(`${position.file}:${position.line + 1}: ${refusal}`);
        continue;
      }
      done++;

      const title = `Renaming ${kind} ${name} from ${position.file}:${position.line + 1}`;
      const after = await buildAll(tree, applyEdits(files, changesOfWorkspaceEdit(folder, edit)));
      expect.soft(apartFromName(after, name, NEW_NAME), title).toEqual(apartFromName(before, name, NEW_NAME));
      // The generator knows every mention, so this shows a use that was left behind, and a twin that was taken along.
      const { files: complete } = tree.write({ renamed: mention.object, newName: NEW_NAME });
      expect.soft(after, title).toEqual(await buildAll(tree, complete));
    }
  });

  test("is refused only where it starts in a chart's values", () => {
    report(`Renames in trees (seed ${SEED})`, { done, refused: refusals.length });
    expect(done).toBeGreaterThanOrEqual(20);
    expect(refusals.filter((refusal) => !/^helm\/\S*values[^/:]*:/.test(refusal))).toEqual([]);
  });
});
