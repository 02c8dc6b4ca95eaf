// Plain values that YAML reads without complaint, and that nobody writes on purpose.
import { columnOf, indentAt } from '../text';
import type { Node, ScalarNode } from '../tree';
import { CURLY_QUOTE } from './quotes';

const ITEM_UNDER_WORD = /^( *)(?!#|--)\S*[^\s:]\r?\n\1- /m;
const ITEM_UNDER_ITEM = /^( *)- (?:[^:\r\n]|:(?=\S))*\r?\n(?:\s*#.*\n)*\1 +- /m;
const ODD_INDENTATION = /^ *[\u00A0\u3000][ \u00A0\u3000]*[\w./-]+:/m;
const CURLY = /^[“”„‘’](?:\S*|[^“”„‘’]*[“”„‘’"'])$/;
/** What a setting holds, as opposed to a quotation. */
const CURLY_SETTING = /^[“”‘’][!-~]+[“”‘’"']$/;
const RUN_TOGETHER = /^-(?!-\w)\S|^[A-Za-z][\w-]*[:=][^\s/]/;
/** Below these keys people write free text, which may be in any quotes. */
const FREE_TEXT_KEYS = /^(annotations|data|stringData|description|message|summary|title|value)$/;

export interface Oddity {
  offset: number;
  /** It may be meant as it stands. */
  isDoubtful?: boolean;
}

/** False if there can be none, which spares building the tree. */
export function mayHaveOddities(text: string): boolean {
  return (
    CURLY_QUOTE.test(text) || ODD_INDENTATION.test(text) || ITEM_UNDER_ITEM.test(text) || ITEM_UNDER_WORD.test(text)
  );
}

export function plainScalars(root: Node, visit: (node: ScalarNode, keys: string[], dash?: number) => void): void {
  const keys: string[] = [];
  const walk = (node: Node, dash?: number): void => {
    if (node.type === 'scalar' && node.style === 'plain') visit(node, keys, dash);
    else if (node.type === 'list') node.items.forEach((item, index) => walk(item, node.dashes[index]));
    else if (node.type === 'map') {
      for (const { name, key, value } of node.entries) {
        walk(key);
        keys.push(name);
        walk(value);
        keys.pop();
      }
    }
  };
  walk(root);
}

/** @param wrapsNoStrings In this kind of file, a string never starts on the line below its key. */
export function odditiesIn(text: string, root: Node, wrapsNoStrings: boolean): Oddity[] {
  const found: Oddity[] = [];
  plainScalars(root, ({ start, end }, keys, dash) => {
    const written = text.slice(start, end);
    if (CURLY.test(written)) {
      const isFreeText = keys.some((key) => FREE_TEXT_KEYS.test(key));
      if (!isFreeText || CURLY_SETTING.test(written) || keys.at(-1) === 'value')
        found.push({ offset: start, isDoubtful: isFreeText });
    }
    const isRunTogether =
      (wrapsNoStrings && RUN_TOGETHER.test(written)) ||
      /^-\S+\s*\n *- /.test(written) ||
      ITEM_UNDER_WORD.exec(indentAt(text, start) + written)?.index === 0;
    if (isRunTogether && startsLine(text, start, end)) found.push({ offset: start });
    if (/^[\u00A0\u3000]+[\w./-]+$/.test(written) && text[end] === ':') found.push({ offset: start });
    if (dash !== undefined)
      found.push(...swallowedItems(written, columnOf(text, dash)).map((at) => ({ offset: start + at })));
  });
  return found;
}

function startsLine(text: string, start: number, end: number): boolean {
  return indentAt(text, start).length === columnOf(text, start) && !/^ *[:,\]]/.test(text.slice(end, end + 40));
}

/** A wrapped sentence may go on with a dash, but not left of its own first word. */
function swallowedItems(written: string, dashColumn: number): number[] {
  const isOneWord = /^\S+\s*\n/.test(written);
  return [...written.matchAll(/\n( *)- /g)]
    .filter(([, indent]) => isOneWord || indent!.length === dashColumn + 1)
    .map(({ index, 1: indent }) => index + 1 + indent!.length);
}

/** Where a YAML file in a block scalar is empty, and a key that is no file's name follows at once. */
export function afterEmptyYamlBlocks(text: string): number[] {
  if (!/\.ya?ml: +\|/.test(text)) return [];
  return [...text.matchAll(/^( +)[\w.-]+\.ya?ml: +\|[-+]? *\r?\n\1(?=[a-z][\w-]*:(?! +[|>])\s)/gm)].map(
    ({ 0: match, index }) => index + match.length,
  );
}
