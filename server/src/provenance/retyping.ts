// How each controller changes the type of a value that it passes on, and what keeps the value a string.
import type { Substitution } from '../model/provenance';
import { editsTo } from '../model/rule';
import { set } from '../syntax/edit';
import type { Traced } from './traced';
import { valueOf, type Written } from './written';

/** Flux's documentation has a variable of this name hold a quotation mark. */
export const QUOTE = 'quote';

type Retyping = Pick<Substitution, 'retyping' | 'cures'>;

export function ofArgoParameter({ object, path }: Written, isForced: boolean): Retyping {
  if (isForced) return { retyping: 'It is a string there, but the chart prints it without quotes.', cures: [] };
  const edits = editsTo(object, set([...path, 'forceString'], true));
  return {
    retyping: 'Helm guesses its type whatever its quotes, unless it has forceString.',
    cures: [{ id: 'force-string', title: 'Add forceString: true', edits }],
  };
}

export function ofTargetPath({ from, content }: Traced): Retyping {
  const edits = editsTo(from.object, set(from.path, `"${String(content)}"`));
  return {
    retyping: 'Flux guesses its type, unless the text itself has quotes.',
    cures: valueOf(from) === content ? [{ id: 'quote-inside', title: 'Put quotes inside the text', edits }] : [],
  };
}

/** @param own Where the Kustomization would define the variable `QUOTE`. */
export function ofFluxVariable(use: Written, values: ReadonlyMap<string, string | undefined>, own: Written): Retyping {
  const isDefined = values.has(QUOTE);
  const isTaken = isDefined && !/^["']$/.test(values.get(QUOTE) ?? '');
  const edits = [
    ...editsTo(use.object, set(use.path, `\${${QUOTE}}${String(valueOf(use))}\${${QUOTE}}`)),
    ...(isDefined ? [] : editsTo(own.object, set(own.path, '"'))),
  ];
  return {
    retyping: 'Kustomize drops the quotes here before Flux fills it in, so they must come from a variable too.',
    cures: isTaken ? [] : [{ id: 'quote-variable', title: `Put it between two \${${QUOTE}}`, edits }],
  };
}
