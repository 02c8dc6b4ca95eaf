import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { firstCheck } from './command';
import { inTurns, median, offlineEnv, repeats, row, wallTime } from './measure';
import { builtInSchemas, strict } from './schemas';

export const yamlFilesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.ya?ml$/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));

/** Copies the plain manifests, so that neither tool renders or skips anything. Returns their CRDs. */
function copyManifests(folders, target) {
  return folders.flatMap((folder) =>
    yamlFilesIn(folder).flatMap((path) => {
      const text = readFileSync(path, 'utf8');
      const isPlain = /^apiVersion:/m.test(text) && /^kind: (?!Kustomization|Component|Application)/m.test(text);
      if (!isPlain || path.includes('/templates/')) return [];
      cpSync(path, join(target, basename(folder), path.slice(folder.length)));
      const documents = text.includes('kind: CustomResourceDefinition') ? parseAllDocuments(text) : [];
      return documents.map((document) => document.toJS()).filter((data) => data?.kind === 'CustomResourceDefinition');
    }),
  );
}

export async function benchCheck(scratch, folders, kubeconform, goal) {
  const [manifests, schemas] = ['manifests', 'schemas'].map((name) => join(scratch, name));
  mkdirSync(schemas, { recursive: true });
  const custom = copyManifests(folders, manifests).flatMap(({ spec }) =>
    (spec?.versions ?? []).map(({ name, schema }) => ({
      ...{ group: spec.group, kind: spec.names.kind, version: name },
      schema: () => strict({ ...schema?.openAPIV3Schema, additionalProperties: true }),
    })),
  );
  for (const { group, kind, version, schema } of [...custom, ...(await builtInSchemas())])
    writeFileSync(join(schemas, `${kind.toLowerCase()}_${group || version}_${version}.json`), JSON.stringify(schema()));
  const location = join(schemas, '{{.ResourceKind}}_{{.Group}}_{{.ResourceAPIVersion}}.json');
  const flags = ['-strict', '-ignore-missing-schemas', '-summary', '-schema-location', location, manifests];
  const times = await inTurns(
    repeats(7),
    () => firstCheck(manifests),
    () => wallTime(kubeconform, flags, offlineEnv()),
  );
  const count = yamlFilesIn(manifests).length.toLocaleString('en');
  row(
    `First \`check\` on ${count} files of manifests and CRDs from ${folders.length} folders, beside kubeconform`,
    ...times.map(median),
    'ms',
    goal,
  );
  console.error(
    execFileSync('sh', ['-c', '"$@" | tail -n 1', 'sh', kubeconform, ...flags], {
      encoding: 'utf8',
      env: offlineEnv(),
    }),
  );
}
