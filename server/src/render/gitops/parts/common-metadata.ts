// Flux's `commonMetadata`, which goes on each object itself after everything else, and not on its pods or selectors.
import { listAt, mapAt, stringAt, type Path } from '../../../data';
import type { Output } from '../../../model/build';
import type { FileObject } from '../../../model/file-object';
import { childOf, plain, type Traced } from '../../../provenance/traced';
import { valueOf } from '../../../provenance/written';
import { readDocument } from '../../../syntax/document';
import { set } from '../../../syntax/edit';
import { rewrite } from '../../../syntax/rewrite';
import { splitDocuments } from '../../../syntax/split';
import type { Part } from '../declared-build';
import { entriesAt } from '../fields';

const MAPS = ['labels', 'annotations'];

/** @param isLeftAlone Is asked of each document's text. */
export function withCommonMetadata<T extends Part>(
  part: T,
  common: Traced | undefined,
  isLeftAlone: (text: string) => boolean = () => false,
): T {
  if (!common || MAPS.every((map) => entriesAt(common, map).length === 0)) return part;
  // Spreading it would work out the fields that it leaves until they are asked for.
  return Object.defineProperties({} as T, {
    ...Object.getOwnPropertyDescriptors(part),
    recipe: { enumerable: true, get: () => [part.recipe, plain(common)] },
    render: {
      enumerable: true,
      value: (async (request) => {
        const rendering = await part.render(request);
        return 'text' in rendering ? { ...rendering, ...stamped(rendering, common, isLeftAlone) } : rendering;
      }) satisfies Part['render'],
    },
  });
}

function stamped({ text, provenance }: Output, common: Traced, isLeftAlone: (text: string) => boolean): Output {
  const before = new Map<string, FileObject['piece']>();
  const texts = splitDocuments(text).map((piece) => {
    const after = isLeftAlone(piece.text) ? piece.text : stampedDocument(piece.text, common);
    if (after !== piece.text) before.set(after.trim(), piece);
    return after.endsWith('\n') ? after : `${after}\n`;
  });
  const originals = new WeakMap<FileObject, FileObject>();
  const originalOf = (rendered: FileObject): FileObject => {
    const piece = before.get(rendered.piece.text.trim());
    if (!originals.has(rendered)) originals.set(rendered, piece ? { ...rendered, piece } : rendered);
    return originals.get(rendered)!;
  };
  return {
    text: texts.join('---\n'),
    provenance: {
      sourceOf: (rendered) => provenance.sourceOf(originalOf(rendered)),
      land(rendered, path) {
        const isStamped = path[0] === 'metadata' && path.length === 3 && originalOf(rendered) !== rendered;
        const own = isStamped && MAPS.includes(String(path[1])) ? childOf(common, ...path.slice(1)) : undefined;
        if (own) return { ...own.from, exact: valueOf(own.from) === own.content };
        return provenance.land(originalOf(rendered), path);
      },
    },
  };
}

function stampedDocument(text: string, common: Traced): string {
  const { value, problems } = readDocument(text);
  if (problems.length > 0) return text;
  const isList = stringAt(value, 'kind')?.endsWith('List') === true && listAt(value, 'items').length > 0;
  const objects: Path[] = isList ? listAt(value, 'items').map((_, index) => ['items', index]) : [[]];
  return objects
    .filter((path) => mapAt(value, ...path, 'metadata'))
    .flatMap((path) =>
      MAPS.flatMap((map) =>
        entriesAt(common, map).map(([key, each]) => set([...path, 'metadata', map, key], plain(each)!)),
      ),
    )
    .reduce((result, edit) => rewrite(result, [], edit) ?? result, text);
}
