// The values that an object passes to a chart. Where the chart puts them may not be known, so output that is printed
// whole goes by more of their keys than a finding does.
import type { Span } from '../data';
import { parseDocument } from '../syntax/document';
import { splitDocuments } from '../syntax/split';
import { outerSpan } from '../syntax/strings';
import { resolve, type Node } from '../syntax/tree';
import { entryAt, textAt } from './in-document';

const HOLDS_VALUES = /^(?:values(?:Object|Inline|Content|Local|\.ya?ml)?|parameters)$/;
const MAY_HOLD_VALUES = /\b(?:values[\w.]*|parameters)"?:/;
/** Of a key's last word, in lower case. */
const OF_SCALAR = /^(?:key|auth|salt|pin|psk|pw|seed|pepper|webhook|apikey|secretkey)$/;
const OF_ALL_BELOW = /^(?:secrets?|credentials?|creds|passwords?|tokens?|keys)$/;
/** These say where a secret is, or what sort it is. */
const NAMING = /^existing|(?:^|_)(?:names?|namespace|refs?|kind|type|path)$|(?:topology|public|label|pull)_/;
const BESIDE_A_SELECTOR = ['name', 'operator', 'effect', 'secretName'];

const snakeCase = (key: string): string => key.replace(/(?<=[a-z\d])(?=[A-Z])|[-.]/g, '_').toLowerCase();

export function passedSecretsIn(manifests: string): Span[] {
  const below = (node: Node, text: string): Span[] => {
    if (node.type === 'list') return node.items.flatMap((item) => below(item, text));
    if (node.type !== 'map') return [];
    return node.entries.flatMap(({ name, value }) => {
      if (!HOLDS_VALUES.test(name)) return below(value, text);
      if (value.type !== 'scalar') return secretsIn(value, false);
      const { root } = parseDocument(textAt(value));
      return (root ? secretsIn(root, false) : []).map((span) => outerSpan(text, value, span));
    });
  };
  return splitDocuments(manifests).flatMap(({ text, offset }) => {
    const isWorthParsing = MAY_HOLD_VALUES.test(text) && !/^kind: CustomResourceDefinition/m.test(text);
    const root = isWorthParsing ? parseDocument(text).root : undefined;
    return (root ? below(root, text) : []).map(({ start, end }) => ({ start: start + offset, end: end + offset }));
  });
}

function secretsIn(node: Node, isSecret: boolean): Span[] {
  if (node.type === 'alias') return resolve(node).type === 'scalar' ? secretsIn(resolve(node), isSecret) : [];
  if (node.type === 'scalar') return isSecret && node.value !== null && typeof node.value !== 'boolean' ? [node] : [];
  if (node.type === 'list') return node.items.flatMap((item) => secretsIn(item, isSecret));
  return node.entries.flatMap(({ name, value }) => {
    // A variable or a parameter has its key in `name`.
    const key = snakeCase((name === 'value' && textAt(node, 'name')) || name);
    const isSelector = name === 'key' && BESIDE_A_SELECTOR.some((other) => entryAt(node, other));
    if (isSelector || NAMING.test(key)) return secretsIn(value, false);
    const word = key.slice(key.lastIndexOf('_') + 1);
    const isScalar = resolve(value).type === 'scalar';
    return secretsIn(value, isSecret || OF_ALL_BELOW.test(word) || (isScalar && OF_SCALAR.test(word)));
  });
}
