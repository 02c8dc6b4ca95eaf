// Whether a key or a flag is the same word after a fix. A near miss is not enough: `unprivileged` nearly is `privileged`.

/** Other words that people write for a field. The first is for the number of an Ingress backend's port. */
const SAME_MEANING = new Set(['name number', 'storageClass storageClassName', 'type kind']);

const lettersOf = (name: string): string => name.replace(/[-_ ]/g, '');

/**
 * Only its case and separators differ, or one slip of a finger inside a word. A first letter or a capital may tell two
 * fields apart, as in `gress`, `hostIP` and `disableMTLS`, and two letters may turn the meaning round.
 */
export function isRespelling(typed: string, fixed: string): boolean {
  const spelt = lettersOf(fixed);
  const [from, to] = [lettersOf(typed).toLowerCase(), spelt.toLowerCase()];
  if (from === to || SAME_MEANING.has(`${typed} ${fixed}`)) return true;
  let at = 0;
  while (from[at] === to[at]) at++;
  const isSwap = from[at] === to[at + 1] && from[at + 1] === to[at] && from.slice(at + 2) === to.slice(at + 2);
  if (isSwap) return true;
  const isExtra = from.slice(at + 1) === to.slice(at) && /[a-z]/.test(lettersOf(typed)[at]!);
  const isMissingOrWrong = [at, at + 1].some((rest) => from.slice(rest) === to.slice(at + 1));
  return at > 0 && (isExtra || (isMissingOrWrong && /[a-z]/.test(spelt[at]!)));
}
