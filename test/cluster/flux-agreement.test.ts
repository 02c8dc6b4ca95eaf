// Leadline against Flux's own command line, which has the controller's build and substitution, on generated declarations.
// helm-controller is not available, so a HelmRelease is judged by the real helm, run as that controller's source says.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import { Inputs } from '../../server/src/analysis/inputs';
import { Workspace } from '../../server/src/analysis/workspace';
import { parse, substitute, Unparsable } from '../../server/src/render/gitops/flux/envsubst';
import { REPOSITORY } from '../support/gitops';
import { project, run, writeFiles } from '../support/project';
import { SEED, seeded } from '../support/random';
import { fromYaml } from './support/differential';
import { expression, VARIABLES } from './support/flux/expressions';
import { judgeKustomization, judgeRelease } from './support/flux/judge';
import { kustomizationCase } from './support/flux/kustomizations';
import { releaseCase } from './support/flux/releases';

const limit = pLimit(3);

/** These say that Flux stops, though the rest of the build is rendered. */
const STOPPING = ['gitops/stray-file', 'gitops/invalid-variable', 'gitops/missing-data', 'helm/values-schema'];

async function prediction(folder) {
  const workspace = new Workspace({
    onRuleError(error) {
      throw error;
    },
  });
  await new Inputs([folder]).load(workspace, { show() {} });
  workspace.survey();
  const [build] = workspace.builds.all.filter(({ delivery }) => delivery?.declaredBy);
  workspace.renders.want([build]);
  await workspace.renders.update();
  const { text, failure, skipped, omission, unfilled, isPartial } = workspace.renders.latest(build.id).rendering;
  const findings = [...workspace.files.keys()]
    .filter((uri) => build.reads(uri))
    .flatMap((uri) => workspace.findings(uri));
  const trouble = findings.filter(({ severity }) => severity !== 'info');
  return {
    failure:
      trouble.length > 0 ? (failure ?? trouble.find(({ rule }) => STOPPING.includes(rule.id))?.message) : undefined,
    isUndefined: trouble.some(({ rule }) => rule.id === 'gitops/undefined-variable'),
    unknown: skipped ?? omission?.skipped ?? unfilled ?? (isPartial ? 'hidden values' : undefined),
    text,
  };
}

function comparable(objects) {
  const withoutEmpty = (map) => (Object.keys(map ?? {}).length > 0 ? map : undefined);
  const entries = objects.filter(Boolean).map(({ metadata, ...rest }) => [
    `${rest.kind} ${metadata.namespace}/${metadata.name}`,
    {
      ...rest,
      metadata: {
        ...metadata,
        labels: withoutEmpty(metadata.labels),
        annotations: withoutEmpty(metadata.annotations),
      },
    },
  ]);
  return JSON.parse(JSON.stringify(Object.fromEntries(entries)));
}

/** Counts the cases by how they end, and lists those on which the two differ. */
async function compare(cases, judge) {
  const top = project();
  const counts = { rendered: 0, failed: 0, unknown: 0 };
  const mismatches = [];
  const compareOne = async (given, index) => {
    const folder = join(top, String(index));
    const texts = Object.entries({ ...REPOSITORY, ...given.files }).map(([name, text]) => [name, Buffer.from(text)]);
    writeFiles(join(folder, 'repository'), Object.fromEntries(texts));
    // The judge comes second, because it writes to the repository.
    const ours = await prediction(join(folder, 'repository'));
    const real = await judge(folder, given);
    const stops = ours.failure !== undefined || (ours.isUndefined && /variable not set/.test(real.failure));
    const differ = (what) => mismatches.push({ index, ...what, spec: JSON.stringify(given.declaration.spec) });
    if (!stops && ours.unknown) counts.unknown++;
    else if (stops && real.failure) counts.failed++;
    else if (stops || real.failure) differ({ ours: ours.failure ?? 'renders', real: real.failure ?? 'renders' });
    else {
      const [mine, theirs] = [comparable(fromYaml(ours.text)), comparable(real.objects)];
      const key = Object.keys({ ...mine, ...theirs }).find((each) => !isDeepStrictEqual(mine[each], theirs[each]));
      if (key) differ({ key, ours: JSON.stringify(mine[key]), real: JSON.stringify(theirs[key]) });
      else counts.rendered++;
    }
  };
  await Promise.all(cases.map((given, index) => limit(compareOne, given, index)));
  console.log(JSON.stringify(counts));
  return { ...counts, mismatches };
}

const generated = (count, make) => Array.from({ length: count }, (_, index) => make(seeded(SEED * 1000 + index)));
const KUSTOMIZATIONS = generated(150, kustomizationCase);
const RELEASES = generated(60, releaseCase);

test('Kustomizations deploy the same objects, or fail alike', async () => {
  const { mismatches, rendered, failed, unknown } = await compare(KUSTOMIZATIONS, judgeKustomization);
  expect(mismatches).toEqual([]);
  expect(Math.min(rendered / 3, failed)).toBeGreaterThan(15);
  expect(unknown).toBeLessThan(5);
});

test('HelmReleases install the same objects, or fail alike', async () => {
  const { mismatches, rendered, failed, unknown } = await compare(RELEASES, judgeRelease);
  expect(mismatches).toEqual([]);
  expect(Math.min(rendered / 5, failed)).toBeGreaterThan(3);
  expect(unknown).toBeLessThan(RELEASES.length / 3);
});

/** They say when, where and as whom the objects are applied. `decryption` needs keys, which Leadline never has. */
const OF_THE_CONTROLLER =
  `decryption deletionPolicy dependsOn driftDetection force healthCheckExprs healthChecks kubeConfig
  maxHistory persistentClient retryInterval rollback serviceAccountName storageNamespace suspend timeout uninstall wait
  waitStrategy`.split(/\s+/);

test("the cases reach every field of Flux's definitions that changes the objects", async () => {
  const { stdout } = await run('flux', ['install', '--export', '--components=kustomize-controller,helm-controller']);
  const definitions = fromYaml(stdout).filter((each) => each?.kind === 'CustomResourceDefinition');
  expect(definitions).toHaveLength(2);
  for (const { spec } of definitions) {
    const reached = [...KUSTOMIZATIONS, ...RELEASES]
      .filter(({ declaration }) => declaration.kind === spec.names.kind)
      .flatMap(({ declaration }) => Object.keys(JSON.parse(JSON.stringify(declaration.spec))));
    const fields = Object.keys(spec.versions.at(-1).schema.openAPIV3Schema.properties.spec.properties);
    expect(fields.filter((field) => !reached.includes(field) && !OF_THE_CONTROLLER.includes(field))).toEqual([]);
  }
});

test('flux envsubst gives the same text, and refuses the same forms', async () => {
  const random = seeded(SEED);
  const texts = [...new Set(random.times(600, () => expression(random, 0.05)))];
  const env = { ...VARIABLES, LINES: 'one', A: '', a: '', ARGS: '' };
  const envsubst = (input) => run('flux', ['envsubst'], { input, env });
  const [refused, taken] = [true, false].map((is) => texts.filter((text) => parse(text) instanceof Unparsable === is));
  const ours = taken.map((text) => substitute(text, ({ name }) => env[name] ?? ''));
  const real = (await envsubst(`${taken.join('\n')}\n`)).stdout.split('\n');
  // A pattern with brackets stays as it is written, and so is unknown.
  const differing = taken.filter((text, index) => ours[index] !== real[index] && !/\$\{\w+#\[/.test(ours[index]));
  expect(differing).toEqual([]);
  const reasons = await Promise.all(refused.map((text) => limit(async () => (await envsubst(text)).stderr.trim())));
  expect(refused.filter((text, index) => reasons[index] !== `✗ ${parse(text).reason}`)).toEqual([]);
  expect(refused.length).toBeGreaterThan(10);
});
