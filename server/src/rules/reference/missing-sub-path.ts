import { at, hasUnknown, isUnknown, listAt, select, stringAt, type Value } from '../../data';
import { POD_KINDS, podSpecPath } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { set } from '../../syntax/edit';
import { isBeside, isFinal } from '../../graph/deployed';
import { nearMiss } from '../../near-miss';
import { containersOf } from '../../predictions/pods';
import { listed, quote } from '../../model/wording';
import { knownKeys } from '../../graph/names/keys';

const say = defineMessages({
  noKey: '{source} has no key {subPath}, so an empty directory is mounted in place of the file. It has {files}.',
  noItem:
    'The volume {volume} has no item with the path {subPath}, so an empty directory is mounted in place of the file. It has {files}.',
});

export default defineRule({
  id: 'reference/missing-sub-path',
  severity: 'warning',
  summary: "A mount's subPath is not a file of its ConfigMap or Secret.",
  explanation: `
The kubelet makes an empty directory for a \`subPath\` that the volume lacks. The container then finds a directory in place of
its file, or fails to start with \`not a directory\`. If the volume has \`items\`, their paths are its files, and not the keys.`,
  kinds: POD_KINDS,
  reads: 'scope',
  *check(workload, { scope }) {
    const { data, kind } = workload;
    for (const { path, value } of containersOf(workload).flatMap(({ path }) =>
      select(data, 'volumeMounts.*.subPath', path),
    )) {
      if (typeof value !== 'string' || isUnknown(value) || !isFinal(workload)) continue;
      const name = at(data, ...path.slice(0, -1), 'name');
      const found = filesOf(
        listAt(data, ...podSpecPath(kind), 'volumes').find((volume) => at(volume, 'name') === name),
        workload,
        scope,
      );
      const wanted = normalised(value);
      if (!found || !wanted || found.files.some((file) => `${normalised(file)}/`.startsWith(`${wanted}/`))) continue;
      const { files, source } = found;
      const meant = nearMiss(wanted, files) ?? files.find((file) => file === wanted.split('/').at(-1));
      const args = { subPath: quote(value), files: listed(files.map(quote)) };
      yield {
        path,
        ...(source ? say.noKey({ ...args, source: describe(source) }) : say.noItem({ ...args, volume: quote(name) })),
        related: source && [{ object: source, path: ['metadata', 'name'], message: "The volume's source" }],
        fixes: (meant ? [meant] : files.slice(0, 3)).map((file) => ({
          id: `use:${file}`,
          title: `Change to ${quote(file)}`,
          edits: [set(path, file)],
        })),
      };
    }
  },
});

const normalised = (path: string): string =>
  path
    .split('/')
    .filter((step) => step && step !== '.')
    .join('/');

function filesOf(
  volume: Value | undefined,
  workload: KubeObject,
  scope: Scope,
): { files: string[]; source?: KubeObject } | undefined {
  const [configMap, secret] = [at(volume, 'configMap'), at(volume, 'secret')];
  const from = configMap ?? secret;
  const name = stringAt(configMap, 'name') ?? stringAt(secret, 'secretName');
  if (!name || hasUnknown(at(from, 'items')) || at(from, 'optional') === true) return undefined;
  const items = select(from, 'items.*.path').map(({ value }) => String(value));
  if (items.length > 0) return { files: items };
  const known = knownKeys({ kind: configMap ? 'ConfigMap' : 'Secret', name, namespace: workload.namespace }, scope);
  const source = known?.sources.find((each) => isBeside(each, workload));
  return known && source && { files: known.keys, source };
}
