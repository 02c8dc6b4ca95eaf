import type { IdeContext } from '../context';
import { definitionsIn, keyOf, type Mention } from './mentions';
import { isBuiltOn } from './members';
import { NameIndex } from './name-index';

const MOST_SYMBOLS = 1000;

export interface ObjectSymbol extends Mention {
  /** Editors filter the answers again by this alone, so it holds every word of the query. */
  title: string;
}

/** The objects whose kind, namespace and name hold every word of the query. */
export function findSymbols(workspace: IdeContext, query: string): ObjectSymbol[] {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const found = new Map<string, ObjectSymbol>();
  for (const definition of everyDefinition(new NameIndex(workspace))) {
    const { kind, namespace, name } = definition;
    const full = `${kind} ${namespace === undefined ? '' : `${namespace}/`}${name}`;
    if (name.includes('$(') || !matches(full)) continue;
    found.set(`${full} ${keyOf(definition)}`, { ...definition, title: matches(name) ? name : full });
    if (found.size === MOST_SYMBOLS) break;
  }
  return [...found.values()];
}

/** Each under the name and namespace that it is deployed with. */
function* everyDefinition(index: NameIndex): Generator<Mention> {
  const { files, builds } = index.workspace;
  for (const [uri, { reading, objects }] of files)
    if (reading.origin.type === 'file' && index.isPlain(uri)) yield* objects.flatMap(definitionsIn);
  for (const build of builds.all.filter((other) => !isBuiltOn(other)))
    for (const { definition, member } of index.of(build).named)
      if (definition.name !== '' && files.has(definition.object.origin.uri))
        yield { ...definition, name: member.identity.name };
}
