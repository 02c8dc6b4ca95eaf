// What the real programs make of a case: its `objects`, or its `failure`.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { run } from '../../../support/project';
import { fromYaml } from '../differential';
import { yaml } from './kustomizations';

class Refusal extends Error {}

async function output(program, args, options) {
  const { status, stdout, stderr } = await run(program, args, options);
  if (status !== 0 && !stderr.trim()) throw new Error(`${program} did not run`);
  if (status !== 0) throw new Refusal(stderr.trim());
  return stdout;
}

const verdictOf =
  (judge) =>
  (...args) =>
    judge(...args).then(
      (objects) => ({ objects }),
      (error) => (error instanceof Refusal ? { failure: error.message } : Promise.reject(error)),
    );

const objectsIn = (text) => fromYaml(text).filter(Boolean);

/** As the source controller has them, by SourceIgnoreFilter in fluxcd/pkg. */
const DEFAULT_PATTERNS = ['*.png', '**/.sops.yaml'];

/** The controller builds from an archive of the repository, which `flux build artifact` packs with the same matcher. */
async function artifactOf(folder, { files, source }) {
  const linesOf = (text = '') => text.split('\n').filter((line) => line && !line.startsWith('#'));
  const nested = linesOf(files['apps/.sourceignore']).map((line) =>
    line.replace(/^(!?)(\/?)/, (_, not, top) => `${not}/apps/${top ? '' : '**/'}`),
  );
  const own = [...linesOf(files['.sourceignore']), ...nested, ...linesOf(source.spec.ignore)];
  const isPlain = own.length === 0 && !('apps/.sops.yaml' in files) && !JSON.stringify(files).includes('- logo.png');
  if (isPlain) return join(folder, 'repository');
  // The controller never reads these again.
  const patterns = ['.git/', ...(own.length > 0 ? own : DEFAULT_PATTERNS), '.sourceignore'];
  await output('flux', ['build', 'artifact', '--path=repository', '--output=a.tgz', `--ignore-paths=${patterns}`], {
    cwd: folder,
  });
  const names = (await output('tar', ['-tzvf', 'a.tgz'], { cwd: folder }))
    .split('\n')
    .filter((line) => line.startsWith('-'));
  mkdirSync(join(folder, 'artifact'));
  // Its own archives have no entries for folders.
  if (names.length > 0)
    await output('tar', ['-xzf', 'a.tgz', '-C', 'artifact', ...names.map((line) => line.split(' ').at(-1))], {
      cwd: folder,
    });
  return join(folder, 'artifact');
}

/** A dry run reads no ConfigMap, so their variables are put under `substitute`, in the order of LoadVariables. */
export const judgeKustomization = verdictOf(async (folder, given) => {
  const { declaration, sources } = given;
  const { postBuild, path } = declaration.spec;
  const loaded = postBuild?.substituteFrom?.map(
    ({ name }) => sources.find(({ metadata }) => metadata.name === name).data,
  );
  const substitute = Object.assign({}, ...(loaded ?? []), postBuild?.substitute);
  writeFileSync(
    join(folder, 'apps.yaml'),
    yaml({ ...declaration, spec: { ...declaration.spec, postBuild: postBuild && { substitute } } }),
  );
  const flags = [
    `--path=${join(await artifactOf(folder, given), path)}`,
    '--kustomization-file=apps.yaml',
    '--dry-run',
    '--strict-substitute',
  ];
  const objects = objectsIn(await output('flux', ['build', 'kustomization', 'apps', ...flags], { cwd: folder }));
  for (const { metadata } of objects)
    for (const key of ['name', 'namespace']) delete metadata.labels[`kustomize.toolkit.fluxcd.io/${key}`];
  return objects;
});

const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const merged = (under, over) => ({
  ...under,
  ...Object.fromEntries(
    Object.entries(over).map(([key, value]) => [
      key,
      isMap(value) && isMap(under[key]) ? merged(under[key], value) : value,
    ]),
  ),
});

/**
 * helm-controller is not available as a program. This runs the real helm and kustomize with the flags and in the order that
 * its source and its manual give: valuesFiles in place of values.yaml, then valuesFrom, inline values and each targetPath,
 * and after the render the post-renderers and commonMetadata, neither of which sees `crds/`.
 */
export const judgeRelease = verdictOf(async (folder, { declaration: { metadata, spec }, template, sources }) => {
  const cwd = join(folder, 'repository');
  if (template.valuesFiles?.length > 0) {
    const present = template.valuesFiles.filter((file) => existsSync(join(cwd, file)));
    if (present.length < template.valuesFiles.length && !template.ignoreMissingValuesFiles)
      throw new Refusal('no values file');
    const values = present.map((file) => parse(readFileSync(join(cwd, file), 'utf8'))).reduce(merged, {});
    writeFileSync(join(cwd, 'chart/values.yaml'), yaml(values));
  }
  const [layers, settings] = [[], []];
  for (const { valuesKey = 'values.yaml', targetPath, optional } of spec.valuesFrom ?? []) {
    const text = sources[0].data[valuesKey];
    if (text === undefined && optional) continue;
    if (text === undefined) throw new Refusal('no such key');
    if (!targetPath) layers.push(text);
    else if (/^(["']).*\1$/.test(text)) settings.push(['--set-string', `${targetPath}=${text.slice(1, -1)}`]);
    else settings.push(['--set', `${targetPath}=${text}`]);
  }
  const valueFlags = [...layers, yaml(spec.values ?? {})].map((text, index) => {
    writeFileSync(join(folder, `${index}.yaml`), text);
    return `--values=../${index}.yaml`;
  });
  const whole = spec.releaseName ?? [spec.targetNamespace ?? [], metadata.name].flat().join('-');
  const name =
    whole.length > 53
      ? `${whole.slice(0, 40)}-${createHash('sha256').update(whole).digest('hex').slice(0, 12)}`
      : whole;
  const flags = Object.entries({
    '--include-crds': spec.install.crds !== 'Skip' || spec.upgrade.crds === 'Create',
    '--no-hooks': spec.install.disableHooks && spec.upgrade.disableHooks,
    '--skip-tests': !spec.test?.enable,
    '--skip-schema-validation': spec.install.disableSchemaValidation,
  }).flatMap(([flag, isSet]) => (isSet ? flag : []));
  const args = ['template', name, 'chart', `--namespace=${spec.targetNamespace ?? metadata.namespace}`];
  const all = objectsIn(await output('helm', [...args, ...flags, ...valueFlags, ...settings.flat()], { cwd }));

  const isApart = ({ kind, metadata: { annotations } }) =>
    kind === 'CustomResourceDefinition' || (spec.postRenderStrategy === 'nohooks' && annotations?.['helm.sh/hook']);
  let objects = all.filter((each) => !isApart(each));
  mkdirSync(join(folder, 'post'));
  for (const { kustomize } of spec.postRenderers ?? []) {
    writeFileSync(join(folder, 'post/helm-output.yaml'), yaml(...objects));
    writeFileSync(join(folder, 'post/kustomization.yaml'), yaml({ resources: ['helm-output.yaml'], ...kustomize }));
    objects = objectsIn(await output('kustomize', ['build', 'post'], { cwd: folder }));
  }
  for (const each of objects)
    for (const [map, pairs] of Object.entries(spec.commonMetadata ?? {}))
      each.metadata[map] = { ...each.metadata[map], ...pairs };
  return [...objects, ...all.filter(isApart)];
});
