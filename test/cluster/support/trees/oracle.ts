import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run, writeFiles } from '../../../support/project';
import { fromYaml } from '../differential';

const built = new Map();

async function build(folder, [tool, ...args]) {
  const { status, stdout, stderr } = await run(tool, args, { cwd: folder });
  if (status === null || status < 0) throw new Error(`${tool} did not run. Is it on PATH?`);
  return status === 0 ? { objects: fromYaml(stdout).filter(Boolean) } : { error: stderr };
}

/** What the real tools make of each build, by its command line: `objects`, or an `error`. */
export async function buildAll({ builds }, files) {
  const folder = mkdtempSync(join(tmpdir(), 'leadline-'));
  writeFiles(folder, files);
  const outputs = builds.map(async (command) => {
    // Each tool's files are in a folder of its name.
    const key = JSON.stringify([command, Object.entries(files).filter(([file]) => file.startsWith(command[0]))]);
    if (!built.has(key)) built.set(key, build(folder, command));
    return [command.join(' '), await built.get(key)];
  });
  return Object.fromEntries(await Promise.all(outputs).finally(() => rmSync(folder, { recursive: true })));
}

export const errorsOf = (outputs) => Object.values(outputs).flatMap(({ error }) => error ?? []);

/** Whether a Deployment of a build takes its environment from a ConfigMap that the build does not make. */
export function lacksConfigMap({ objects }) {
  const made = objects.filter(({ kind }) => kind === 'ConfigMap').map(({ metadata }) => metadata.name);
  return objects
    .filter(({ kind }) => kind === 'Deployment')
    .flatMap(({ spec }) => spec.template.spec.containers.flatMap(({ envFrom = [] }) => envFrom))
    .some(({ configMapRef }) => configMapRef && !made.includes(configMapRef.name));
}

/** The objects of each build as sorted text, without generators' hashes, and with `name` in place of `newName`. */
export const apartFromName = (outputs, name, newName) =>
  Object.values(outputs).map(({ objects }) =>
    objects
      ?.map((object) =>
        JSON.stringify(object)
          .replaceAll(newName, name)
          .replace(/-[2-9b-t]{10}"/g, '"'),
      )
      .sort(),
  );
