import type { Value } from '../data';
import { MASKED_ACTION } from '../syntax/templates';
import type { Lack } from '../kubernetes/cluster/lacks';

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

/** Joins the explanations, and makes one of all that say what the dump lacks. */
export function joinedReasons(lacks: readonly Lack[]): string {
  const missing = lacks.flatMap(({ notInDump }) => notInDump ?? []);
  const plurals = missing.map(({ plural }) => plural);
  const merged = missing[0]
    ? [`${missing[0].dump} has no ${listed(plurals, Infinity, 'or')}. Save a dump that includes them.`]
    : [];
  return [...merged, ...lacks.flatMap(({ explanation, notInDump }) => (notInDump ? [] : explanation))].join(' ');
}

export const WHAT_IS_READ =
  'Leadline reads manifests, resolv.conf, and what kubectl get and describe print for nodes, volumes, claims, classes and pods.';

export const RENDER_YOURSELF =
  'To check a build that Leadline cannot render, render it yourself and pipe the output to "leadline check -".';

/** Such as `, 2 failed`, for each count that is not zero. */
export const tallied = (counts: Record<string, number>): string =>
  Object.entries(counts)
    .map(([words, count]) => (count > 0 ? `, ${count} ${words}` : ''))
    .join('');
