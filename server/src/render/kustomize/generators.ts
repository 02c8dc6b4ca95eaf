import { basename } from 'node:path';
import { linesOf } from '../sources';
import { uriNamed, type Accumulation } from './accumulation';
import { Resource } from './resource';
import { put, traced, type Traced } from '../../provenance/traced';
import { itemsOf, setting, textOf, type Written } from '../../provenance/written';

/** An entry of `configMapGenerator` or `secretGenerator`, or a generator's own document. */
export function generate(build: Accumulation, kind: string, entry: Written, common?: Written): void {
  const naming = textOf(entry, 'name') ? entry : setting(entry, 'metadata');
  const name = setting(naming, 'name');
  const identity = {
    group: '',
    version: 'v1',
    kind,
    name: textOf(name),
    namespace: textOf(naming, 'namespace') || undefined,
  };
  const fill = (root: Traced): void => {
    for (const options of [common ?? [], setting(entry, 'options')].flat())
      for (const field of ['labels', 'annotations'])
        for (const pair of itemsOf(options, field)) put(root, ['metadata', field, pair.path.at(-1)!], traced(pair));
    for (const [key, value] of dataOf(build, kind, entry)) put(root, ['data', key], value);
    if (textOf(entry, 'type')) put(root, ['type'], traced(setting(entry, 'type')));
  };

  const behavior = textOf(entry, 'behavior');
  const existing = build.resources.find((resource) => resource.wasEver(identity));
  const isChange = behavior === 'merge' || behavior === 'replace';
  if (isChange !== (existing !== undefined)) build.buildErrors.push({ type: 'generator', at: name });
  if (existing && isChange) {
    existing.isGenerated = true;
    existing.aims.push(name);
    existing.changedBy(entry, []);
    if (behavior === 'replace') existing.edit((root) => put(root, ['data'], traced(entry, {})));
    existing.edit(fill);
    return;
  }
  const resource = new Resource(identity, { object: entry.object, base: entry.path, mount: [] }, () => {
    const root = traced(entry, { apiVersion: 'v1', kind });
    put(root, ['metadata', 'name'], traced(name));
    if (identity.namespace) put(root, ['metadata', 'namespace'], traced(setting(naming, 'namespace')));
    return root;
  });
  resource.isGenerated = true;
  resource.edit(fill);
  build.resources.push(resource);
}

function* dataOf(build: Accumulation, kind: string, entry: Written): Generator<[string, Traced]> {
  const textIn = (name: string): string => (name && build.files.text(uriNamed(build, name))) ?? '';
  const pair = (text: string, from: Written): [string, Traced] => {
    const [key = '', ...value] = text.split('=');
    return [key, { from, content: value.join('=') }];
  };
  for (const file of [...itemsOf(entry, 'envs'), setting(entry, 'env')])
    for (const object of textOf(file) ? linesOf(build.files, uriNamed(build, textOf(file))) : [])
      // Reports quote the line of a finding, so a Secret's stay on the entry.
      if (!object.piece.text.startsWith('#'))
        yield pair(object.piece.text, kind === 'Secret' ? file : { object, path: [] });
  for (const literal of itemsOf(entry, 'literals')) yield pair(textOf(literal), literal);
  for (const file of itemsOf(entry, 'files')) {
    const [key = '', name] = textOf(file).split('=');
    yield [name === undefined ? basename(key) : key, { from: file, content: textIn(name ?? key) }];
  }
}
