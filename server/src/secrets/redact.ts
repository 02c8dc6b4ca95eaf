// Takes secret values out of a sentence. It compares words, so that it also finds a value that was escaped, cut short,
// or split by a parser.
import type { Span } from '../data';
import { spanOf } from './marks';
import { ownWordsIn } from './own-words';

export const HIDDEN = '(hidden)';

/** An escape such as `\n` parts two words. */
const WORD = /(?<!\\)[\p{L}\p{N}]+|(?<=\\[nrt])[\p{L}\p{N}]+|(?<=\\)(?![nrt])[\p{L}\p{N}]+/gu;
const QUOTED = /"(?:[^"\\]|\\.)*(?:"|$)|(?<![\p{L}\p{N}])'.*?(?:'(?![\p{L}\p{N}])|$)|`[^`]*`/gu;
const PLAIN_WORD = /^\p{Lu}?\p{Ll}+$/u;
/** A user name, a database or a port. Hiding each of these wherever it occurs would tell what it is. */
const ORDINARY = /^["']?(?:[a-z._-]{1,15}|\d{1,5}|.{0,3})["']?$/;
/** Where Go's YAML parser repeats its input, which a template may have computed from a secret, or read from any file. */
const QUOTED_BY_PARSER = /(?<=\banchor ')[^']*|(?<=invalid map key: ).*\}|(?<=(?:unmarshal|decode) !!\w+ `)[^`]*/g;
const PATH = /[\w-]+(?:[./][\w-]+)*/g;
const NAME = /[\p{L}\p{N}]+(?:[._-]+[\p{L}\p{N}]+)*/gu;
const SHORTEST_PART = 4;
/** Of a word that is cut short with no dots. */
const SHORTEST_UNMARKED_PART = 12;
const SHORTEST_BARE_WORD = 6;

const wordsIn = (text: string): string[] => text.match(WORD) ?? [];
const isRandom = (word: string): boolean => word.length >= 20 || /^(?=.*\d)(?=.*\D).{6}/.test(word);

const startOf = (word: string): string => word.slice(0, SHORTEST_PART).toLowerCase();

/** Finds, without comparing all, the values that a sentence may quote. */
export class ValueIndex {
  private readonly byStart = new Map<string, Set<string>>();

  constructor(values: Iterable<string>) {
    for (const value of values)
      for (const start of wordsIn(value).map(startOf))
        this.byStart.set(start, (this.byStart.get(start) ?? new Set<string>()).add(value));
  }

  sharingWordsWith(sentence: string): string[] {
    return [...new Set(wordsIn(sentence).flatMap((word) => [...(this.byStart.get(startOf(word)) ?? [])]))];
  }
}

export interface Secrets {
  /** Those on the lines that the sentence is about. Any word of theirs may have been quoted. */
  onLines: readonly string[];
  /** The others of the same document, if there are any on those lines. A slip can bring in any of them. */
  inDocuments: readonly ValueIndex[];
  /** Those that the same builds read. */
  inBuilds: readonly ValueIndex[];
  /** What the lines say besides, which is no secret even if a secret has the same words. */
  openOnLines: string;
  /** The same for the whole of their files. */
  isOpenInFiles(text: string): boolean;
  /** Whether the path of a file that those builds read ends so. */
  isPath?(text: string): boolean;
  /** The part of the sentence that names its builds. */
  labels?: string;
}

/** @param isFromTool The sentence repeats what helm or kustomize printed, which can be any value. */
export function redact(sentence: string, secrets: Secrets, isFromTool = false): string {
  return withoutWords(isFromTool ? sentence.replace(QUOTED_BY_PARSER, HIDDEN) : sentence, secrets, isFromTool);
}

function withoutWords(sentence: string, secrets: Secrets, isFromTool: boolean): string {
  const words = [...sentence.matchAll(WORD)].map((word) => ({ ...spanOf(word), text: word[0] }));
  const quoted = [...sentence.matchAll(QUOTED)].map((found) => spanOf(found));
  const open = new Set(wordsIn(secrets.openOnLines));
  const sources = words.map((): string | undefined => undefined);
  const isAt = (index: number, word: string): boolean => {
    const { text = '', end } = words[index] ?? {};
    const isCut =
      text.length >= SHORTEST_UNMARKED_PART ||
      (text !== '' && sources[index - 1] !== undefined) ||
      (text.length >= SHORTEST_PART && /^(…|\.\.\.)/.test(sentence.slice(end)));
    // A template may change the case, as it must to put a value into a name.
    const isRecased =
      (isRandom(word) || word.length >= SHORTEST_BARE_WORD) && text.toLowerCase() === word.toLowerCase();
    return text === word || isRecased || (isCut && word.startsWith(text));
  };
  const hideWord = (secret: string, word: string, where: (word: Span) => boolean = () => true): void =>
    words.forEach((each, index) => void (isAt(index, word) && where(each) && (sources[index] = secret)));
  const hideWhole = (secret: string, parts: string[]): void => {
    for (let first = 0; first < words.length; first++) {
      let count = 0;
      while (count < parts.length && isAt(first + count, parts[count]!)) count++;
      const isCut = count > 0 && /^\S{0,3}(…|\.\.\.)/.test(sentence.slice(words[first + count - 1]!.end));
      if (count === parts.length || isCut || parts.slice(0, count).some(isRandom))
        sources.fill(secret, first, first + count);
      if (count > 0 && count < parts.length && isAt(first + count, parts[count]!)) sources[first + count] = secret;
    }
  };

  const isInQuotes = ({ start }: Span): boolean => quoted.some((span) => span.start < start && start < span.end);
  const candidates = (indexes: readonly ValueIndex[]): string[] =>
    indexes.flatMap((index) => index.sharingWordsWith(sentence));
  for (const secret of [...candidates(isFromTool ? secrets.inBuilds : secrets.inDocuments), ...secrets.onLines]) {
    const isOnLine = secrets.onLines.includes(secret);
    for (const word of wordsIn(secret).filter((each) => !open.has(each))) {
      const isTelling = PLAIN_WORD.test(word)
        ? isOnLine && word.length >= SHORTEST_BARE_WORD
        : word.length >= SHORTEST_PART;
      if (isOnLine || (sentence.toLowerCase().includes(startOf(word)) && !secrets.isOpenInFiles(word)))
        hideWord(secret, word, isTelling ? undefined : isInQuotes);
    }
  }
  for (const secret of candidates(secrets.inBuilds)) {
    const parts = wordsIn(secret);
    const mayBeQuoted = isFromTool ? secret.length > 2 : !ORDINARY.test(secret);
    if (mayBeQuoted && !secrets.isOpenInFiles(secret.replace(/^["']|["']$/g, ''))) hideWhole(secret, parts);
    for (const word of parts) if (isRandom(word) && !secrets.isOpenInFiles(word)) hideWord(secret, word);
  }
  if (sources.some((source) => source !== undefined))
    for (const { start, end } of namesIn(sentence, secrets))
      words.forEach((word, index) => void (start <= word.start && word.end <= end && (sources[index] = undefined)));
  const isOwn = sources.some(Boolean) ? ownWordsIn(sentence, isInQuotes, secrets.isOpenInFiles) : undefined;
  for (const [index, secret] of sources.entries())
    if (secret && isOwn?.(words[index]!, secret)) sources[index] = undefined;
  if (isOwn) showOpenNames(sentence, words, sources, secrets);
  return withHidden(sentence, words, sources);
}

/** A name such as `DB_PASSWORD` that the files spell out is no quotation of `PASSWORD!` or of `password1`. */
function showOpenNames(
  sentence: string,
  words: readonly Span[],
  sources: (string | undefined)[],
  { onLines, openOnLines, isOpenInFiles }: Secrets,
): void {
  for (const found of sentence.matchAll(NAME)) {
    const [name, { start, end }] = [found[0], spanOf(found)];
    const first = words.findIndex((word) => word.start >= start);
    const last = words.findLastIndex((word) => word.end <= end);
    const matched = sources.slice(first, last + 1).filter((secret) => secret !== undefined);
    // With a hidden neighbour, it is a part of a longer quotation.
    if (matched.length === 0 || [first - 1, last + 1].some((index) => sources[index] !== undefined)) continue;
    const isSubject = start === 0 && openOnLines.includes(`${name}:`);
    const isQuoted = [...matched, ...onLines].some((secret) => secret.includes(name));
    if (isSubject || (!isQuoted && isOpenInFiles(name))) sources.fill(undefined, first, last + 1);
  }
}

/** Where a sentence names the repository's own builds and files. To hide a word of those would tell that a secret has it. */
function namesIn(sentence: string, { labels, isPath, onLines, inDocuments, inBuilds }: Secrets): Span[] {
  const mayBeQuoted = (path: string): boolean =>
    [...onLines, ...[...inDocuments, ...inBuilds].flatMap((index) => index.sharingWordsWith(path))].some((secret) =>
      secret.toLowerCase().includes(path.toLowerCase()),
    );
  const paths = [...sentence.matchAll(PATH)].filter(
    ([path]) => path.includes('.') && isPath?.(path) && !mayBeQuoted(path),
  );
  const start = labels ? sentence.indexOf(labels) : -1;
  return [...paths.map((path) => spanOf(path)), ...(start < 0 ? [] : [{ start, end: start + labels!.length }])];
}

/** Neighbouring words become one mark, which also takes the punctuation that their secret has around them. */
function withHidden(sentence: string, words: readonly Span[], sources: readonly (string | undefined)[]): string {
  let result = '';
  let done = 0;
  for (const [index, secret] of sources.entries()) {
    if (secret === undefined) continue;
    const isPart = (character = ' '): boolean => /[^\s\p{L}\p{N}"'`]/u.test(character) && secret.includes(character);
    let { start, end } = words[index]!;
    while (start > done && isPart(sentence[start - 1])) start--;
    while (isPart(sentence[end])) end++;
    if (sources[index - 1] === undefined) result += sentence.slice(done, start) + HIDDEN;
    done = end;
  }
  return result + sentence.slice(done);
}
