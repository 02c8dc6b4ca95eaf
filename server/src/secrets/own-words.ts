// The words of a sentence that quote no value, though a secret has them too. To hide one would garble the sentence, and
// tell what the secret holds.
import type { Span } from '../data';
import { OWN_PHRASES } from '../model/message';

/** @param secret The value that has the word. */
export type IsOwn = (word: Span, secret: string) => boolean;

export function ownWordsIn(
  sentence: string,
  isInQuotes: (word: Span) => boolean,
  isOpenInFiles: (text: string) => boolean,
): IsOwn {
  const phrases = [...OWN_PHRASES].flatMap((phrase) => {
    const found = [];
    for (let start = sentence.indexOf(phrase); start >= 0; start = sentence.indexOf(phrase, start + 1))
      found.push({ phrase: phrase.trim().toLowerCase(), start, end: start + phrase.length });
    return found;
  });
  return (word, secret) => {
    const { start, end } = word;
    const around = phrases.filter((each) => each.start <= start && end <= each.end);
    if (around.some(({ phrase }) => !secret.toLowerCase().includes(phrase))) return true;
    if (isInQuotes(word)) return false;
    const text = sentence.slice(start, end);
    if (sentence.slice(0, start).endsWith(' the ') && isOpenInFiles(`kind: ${text}\n`)) return true;
    // A step of a field's path. A host's name has dots too, so the files must have both steps as keys.
    const other =
      /(\w+)(?:\[\d+\])?\.$/.exec(sentence.slice(0, start)) ?? /^(?:\[\d+\])?\.(\w+)/.exec(sentence.slice(end));
    return other !== null && [text, other[1]].every((key) => isOpenInFiles(`${key}:`)) && !secret.includes(other[1]!);
  };
}
