// Pasted text as lines and words, without the decoration that forums, mail and terminals add.
import type { Span } from '../../data';
import { facts } from '../../ecosystem/all';
import { anyOf } from '../../ecosystem/patterns';

export interface Cell extends Span {
  text: string;
}

/** Its span and text leave out the margin and the spaces at the end. */
export interface Line extends Cell {
  /** The indentation and quote marks before it. */
  margin: string;
}

// eslint-disable-next-line no-control-regex
const DECORATION = /\x1b\[[\d;]{0,20}[mK]|<\/?(?:pre|code|br|p)\s?\/?>|\*\*|`+|(?<=^|\s)[|│](?=\s|$)/g;

export function linesOf(text: string): Line[] {
  return [...text.matchAll(/([^\r\n]*)(?:\r*\n|\r+|$)/g)].map(({ 1: whole, index }) => {
    const margin = /^[\s>]*/.exec(whole!)![0];
    const content = whole!.slice(margin.length).trimEnd();
    const start = index + margin.length;
    return { margin, text: content, start, end: start + content.length };
  });
}

/** A part of a cell, without the spaces around it. */
export function partOf(cell: Cell, from: number, to?: number): Cell {
  const part = cell.text.slice(from, to);
  const text = part.trim();
  const start = cell.start + from + (text ? part.length - part.trimStart().length : 0);
  return { text, start, end: start + text.length };
}

export function undecorated(line: Cell): Cell {
  return partOf({ ...line, text: line.text.replace(DECORATION, (marks) => ' '.repeat(marks.length)) }, 0);
}

export function wordsOf({ text, start }: Cell): Cell[] {
  return [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    text: word,
    start: start + index,
    end: start + index + word.length,
  }));
}

/** `<none>` or `<unset>`, also as HTML and Markdown escape them. */
export function isNone({ text }: Cell): boolean {
  return /^(\\?<|&lt;)(none|unset)(\\?>|&gt;)$/.test(text);
}

export function isFence({ text }: Cell): boolean {
  return /^(```|~~~|\{(code|noformat)[:}]|\[\/?code\]|<\/?pre>)/.test(text);
}

const CUT =
  /^(# ?)?([[(<（] ?)?(\.{2,}|…+|(\. ){2,}\.|[〜～]+|~~?|[⋮︙]|[・･]{2,}|-*snip\w*-*|truncated|omitted|[〜～]?[中省]?略[〜～]?)( ?[\])>）])?$/i;

/** It stands for lines that were left out. */
export function isCut({ text }: Cell): boolean {
  return CUT.test(text);
}

const PROGRAMS = ['kubectl', 'k', 'cat', ...facts((product) => product.kubectlCommands)];
const COMMAND = new RegExp(`^(# ?)?(sudo )?${anyOf(PROGRAMS)} \\S`);
const PROMPT =
  /^(\(\S{1,60}\) )?(\[[^\]]{1,100}\][$#]|[\w.-]{1,60}@\S{1,200}( \S{1,100})? ?[$#%]|PS [^>]{1,200}>|[$%❯➜λ] )/;

export function isCommand({ text }: Cell): boolean {
  return PROMPT.test(text) || COMMAND.test(text);
}
