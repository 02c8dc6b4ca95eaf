import { isUnknown, stringAt, type Span } from '../../../data';
import { splitRepeats } from '../../../kubernetes/dns/limits';
import { replaceText, type Edit } from '../../../syntax/edit';
import { parseResolvConf, type Directive, type Word } from '../../../syntax/resolv-conf';
import type { KubeObject } from '../../../model/object';
import type { Fix } from '../../../model/rule';
import { perObject } from '../../../model/caching';

export interface NameserverSlot {
  directive: Directive;
  address: Word;
}

export interface ResolvFile {
  text: string;
  /** What the kubelet reads: not a line that a byte order mark spoils, and nothing of UTF-16. */
  directives: Directive[];
  /** The nameserver lines that take one of the kubelet's slots. */
  slots: NameserverSlot[];
  /** A template decides which lines there will be. */
  hasBranches: boolean;
  generator?: string;
}

const GENERATORS = ['NetworkManager', 'systemd-resolved', 'resolvconf'];
const GENERATOR_SETTINGS: Record<string, string> = {
  NetworkManager: "the connection's ipv4.dns and ipv6.dns",
  'systemd-resolved': "DNS= in resolved.conf or the link's settings",
  resolvconf: 'the files that resolvconf merges',
};

export const resolvFile = perObject(({ data }) => read(stringAt(data, 'text') ?? '', stringAt(data, 'encoding')));

function read(text: string, encoding: string | undefined): ResolvFile {
  const all = encoding?.startsWith('utf-16') ? [] : parseResolvConf(text);
  const directives = all.filter(({ line }) => !encoding || line.start > 0);
  const header = text.slice(0, all[0]?.start).toLowerCase();
  return {
    text,
    directives,
    slots: withKeyword(directives, 'nameserver').flatMap((directive) =>
      directive.values[0] ? { directive, address: directive.values[0] } : [],
    ),
    hasBranches: hasBranches(text),
    generator: /generat|manag|written|overwrit/.test(header)
      ? GENERATORS.find((name) => header.includes(name.toLowerCase()))
      : undefined,
  };
}

export function hasBranches(text: string): boolean {
  return /\{%|<%[^=]|\{\{-?\s*(if|range|with)\b/.test(text);
}

export function withKeyword(directives: readonly Directive[], ...keywords: string[]): Directive[] {
  return directives.filter(({ keyword }) => keywords.includes(keyword.text));
}

export function isTemplated({ values }: Directive): boolean {
  return values.some(({ text }) => isUnknown(text));
}

/** The values before a `#` or `;`. */
export function meantValues({ values }: Directive): Word[] {
  const comment = values.findIndex(({ text }) => /^[#;]/.test(text));
  return comment < 0 ? values : values.slice(0, comment);
}

export function overwriteNote({ generator }: ResolvFile): string {
  if (!generator) return '';
  return ` ${generator} generates this file, so an edit here will be overwritten: change ${GENERATOR_SETTINGS[generator]}, or point the kubelet's resolvConf at a file of its own.`;
}

export const commentLine = ({ start }: Span): Edit => replaceText({ start, end: start }, '# ');
export const removeLine = ({ line }: Directive): Edit => replaceText(line, '');

/** Takes out the slots at these positions. A line that says more than its address becomes a comment. */
function dropSlots({ slots }: ResolvFile, positions: readonly number[]): Edit[] {
  return positions
    .toSorted((a, b) => b - a)
    .map((position) => slots[position]!.directive)
    .map((directive) => (directive.values.length > 1 ? commentLine(directive) : removeLine(directive)));
}

export function removeRepeats(object: KubeObject): Fix {
  const file = resolvFile(object);
  const { repeats } = splitRepeats(file.slots.map(({ address }) => address.text));
  const hidesAnother = repeats.some((position) => meantValues(file.slots[position]!.directive).length > 1);
  return {
    id: 'remove-repeats',
    title: `Remove the repeated nameserver${repeats.length > 1 ? 's' : ''}`,
    safe: object.origin.type === 'file' && !file.generator && !hidesAnother,
    edits: dropSlots(file, repeats),
  };
}
