import type { Value } from '../data';
import { MASKED_ACTION } from '../syntax/templates';

const LONGEST_QUOTE = 120;

/** A value from a file, for a message: in quotes, on one line, and of bounded length. */
export function quote(value: Value | undefined): string {
  const text = JSON.stringify(value ?? null).replace(MASKED_ACTION, '{{…}}');
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/** `a`, `a and b`, `a, b and c`, and past `most`, `a, b and 7 more`. */
export function listed(items: readonly string[], most = 4, conjunction: 'and' | 'or' = 'and'): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Joins sentences, and makes one of all that say what the same dump lacks. */
export function joinedReasons(sentences: readonly string[]): string {
  const lacks = sentences.map((sentence) => /^(.+ has no )(\w+)\.$/.exec(sentence));
  const kinds = lacks.flatMap((lack) => lack?.[2] ?? []);
  const merged =
    kinds.length > 0 ? [`${lacks.find(Boolean)![1]}${listed(kinds, Infinity).replace(' and ', ' or ')}.`] : [];
  return [...merged, ...sentences.filter((_, index) => !lacks[index])].join(' ');
}

export const WHAT_IS_READ =
  'Leadline reads manifests, resolv.conf, and what kubectl get and describe print for nodes, volumes, claims, classes and pods.';
