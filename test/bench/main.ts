// Usage: npm run bench -- [OPTION…]. docs/figures.md gives the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { benchOneRelease, benchSecondCheck } from './changes';
import { benchCheck } from './check';
import { benchCluster } from './cluster';
import { firstCheck } from './command';
import { benchEditing } from './editing';
import { benchGrowth } from './growth';
import { benchHeap } from './heap';
import { setRepeats } from './measure';
import { benchRenderedCheck, benchRenderedEdits } from './rendering';
import { benchScale } from './scale';

const { values } = parseArgs({
  options: {
    only: { type: 'string' },
    repeats: { type: 'string' },
    'peer-node': { type: 'string', default: process.execPath },
    kubeconform: { type: 'string' },
    ordinary: { type: 'string', multiple: true, default: [] },
    manifests: { type: 'string', multiple: true },
    rendered: { type: 'string', multiple: true, default: [] },
    flux: { type: 'string' },
    release: { type: 'string' },
    overlays: { type: 'string' },
    second: { type: 'string', multiple: true, default: [] },
    largest: { type: 'string' },
  },
});
if (values.repeats) setRepeats(Number(values.repeats));
const [flux, overlays, largest] = [values.flux, values.overlays, values.largest].map((path) => path && resolve(path));

const besideKubeconform = (name, folders, goal) =>
  values.kubeconform &&
  folders.length > 0 &&
  benchCheck(
    join(scratch, name),
    folders.map((folder) => resolve(folder)),
    values.kubeconform,
    goal,
  );
/** What a run costs. `--only cost` stands for all of these. */
const cost = {
  ordinary: () => besideKubeconform('ordinary', values.ordinary, 0.6),
  check: () => besideKubeconform('check', values.manifests ?? ['examples'], 1.2),
  flux: () => flux && benchRenderedCheck(flux, 1.5),
  overlays: () => overlays && benchRenderedCheck(overlays, 0.7),
  async second() {
    for (const folder of values.second) await benchSecondCheck(scratch, resolve(folder));
  },
  release: () => flux && benchOneRelease(scratch, flux, values.release && resolve(flux, values.release)),
  growth: () => benchGrowth(scratch),
  heap: () => benchHeap(scratch, largest),
};
const parts = {
  editing: () => benchEditing(scratch, values['peer-node']),
  async rendering() {
    await benchRenderedEdits(scratch);
    for (const folder of values.rendered) await benchRenderedCheck(resolve(folder), 0.75);
  },
  ...cost,
  scale: () => benchScale(scratch),
  cluster: () => benchCluster(scratch),
};
const chosen =
  values.only?.split(',').flatMap((name) => (name === 'cost' ? Object.keys(cost) : name)) ?? Object.keys(parts);
const unknown = chosen.find((name) => !Object.hasOwn(parts, name));
if (unknown !== undefined) throw new Error(`There is no part ${unknown}. Use cost, ${Object.keys(parts).join(', ')}.`);

// Every Node process would spend its first 40 ms reading these, which would flatten the ratios.
delete process.env.NODE_EXTRA_CA_CERTS;
const scratch = mkdtempSync(join(tmpdir(), 'leadline-bench-'));
process.env.LEADLINE_CACHE = join(scratch, 'cache');

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}\n`);
console.log('| Work | Leadline | Beside | Ratio | Goal |\n| --- | --- | --- | --- | --- |');
try {
  // This saves V8's compiled code.
  await firstCheck('examples');
  for (const name of chosen) {
    try {
      await parts[name]();
    } catch (error) {
      console.error(`${name} failed:`, error);
      process.exitCode = 1;
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
