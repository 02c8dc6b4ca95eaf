import type { UnknownResult } from '../../analysis/unknowns';
import { unknownLines } from './unknowns';
import { terminalSafe } from '../../markup';
import type { Command } from '../../model/command';
import type { Severity } from '../../model/rule';
import { counted } from '../../model/wording';
import type { Result } from '../../analysis/results';
import type { RunCoverage } from '../../analysis/understood';
import { colors } from '../output';
import { knownNotes, leftOutNotes, notUnderstoodNotes, summaryOf } from './summary';

export const PAINT = { error: colors.red, warning: colors.yellow, info: colors.cyan };
const EXCERPT_WIDTH = 140;
/** Past this, the summary speaks for the charts that are not downloaded. */
const MOST_UNFETCHED = 3;

export function formatText(all: readonly Result[], coverage: RunCoverage, unknowns?: readonly UnknownResult[]): string {
  const { fileCount, notUnderstood } = coverage;
  const results = all.filter(({ known }) => !known);
  const count = (severity: Severity): string =>
    counted(results.filter((result) => result.severity === severity).length, severity);
  const fixable = results.filter(({ fixes }) => fixes.some(({ safe }) => safe)).length;
  const none = results.length < all.length ? 'No new findings' : 'No findings';
  const totals = results.length > 0 ? `${count('error')}, ${count('warning')} and ${count('info')}` : none;
  const fixes = fixable > 0 ? [`--fix corrects ${fixable}.`] : [];
  const isFolded = results.filter(isUnfetched).length > MOST_UNFETCHED;
  const ending = [
    [`${totals} in ${counted(fileCount, 'file')}.`, ...fixes, ...knownNotes(all)].join(' '),
    ...summaryOf(coverage),
  ];
  const isAllUnread = notUnderstood.length > 0 && fileCount === 0 && all.length === 0;
  const paragraphs = [
    ...results.filter((result) => !(isFolded && isUnfetched(result))).map(formatResult),
    (unknowns ? unknownLines(unknowns) : []).map((line) => wrap(line, '  ', '')).join('\n'),
    ...notUnderstoodNotes(coverage).map((note) => wrap(note, '')),
    (isAllUnread ? leftOutNotes(coverage) : ending).map((line) => wrap(line, '')).join('\n'),
  ].filter(Boolean);
  return `${paragraphs.join('\n\n')}\n`;
}

function isUnfetched({ severity, skipCause }: Result): boolean {
  return severity === 'info' && skipCause === 'unfetched';
}

function formatResult(result: Result): string {
  const { file, line, column, severity, rule, message, related, fixes } = result;
  return [
    `${colors.bold(terminalSafe(`${file}:${line}:${column}`))} ${PAINT[severity](severity)} ${colors.dim(rule)}`,
    wrap(message, '  '),
    ...excerpt(result),
    ...related.map((other) => wrap(`see ${other.file}:${other.line}:${other.column}: ${other.message}`, '  ')),
    ...fixes.map(({ title, safe }) => colors.green(wrap(`fix: ${title}${safe ? ' (--fix)' : ''}`, '  '))),
    ...formatCommands(result.commands ?? []),
  ].join('\n');
}

/** A command stays on one line, so that it can be copied. */
export function formatCommands(commands: readonly Command[]): string[] {
  return commands.flatMap(({ title, command }) => [
    colors.green(wrap(`${title}:`, '  ')),
    `    ${terminalSafe(command)}`,
  ]);
}

function excerpt({ sourceLine, line, column, endLine, endColumn, severity }: Result): string[] {
  if (sourceLine === undefined) return [];
  const start = column - 1;
  const from = start > EXCERPT_WIDTH / 2 ? start - EXCERPT_WIDTH / 2 : 0;
  const end = Math.min(endLine === line ? endColumn - 1 : sourceLine.length, from + EXCERPT_WIDTH);
  const shown = (a: number, b: number): string => terminalSafe(sourceLine.slice(a, b).replaceAll('\t', ' '));
  const [before, marked] = [shown(from, start), shown(start, end)];
  const gutter = ' '.repeat(String(line).length);
  return [
    `  ${colors.dim(`${line} |`)} ${before}${marked}${shown(end, from + EXCERPT_WIDTH)}`,
    `  ${colors.dim(`${gutter} |`)} ${' '.repeat(before.length)}${PAINT[severity]('^'.repeat(marked.length || 1))}`,
  ];
}

/** Breaks lines only for a terminal, so that piped output stays searchable. */
export function wrap(text: string, indent: string, firstIndent = indent): string {
  const width = Math.min(process.stdout.columns || Infinity, 120) - indent.length;
  const safe = terminalSafe(text);
  const lines =
    process.stdout.isTTY && width > 20 ? safe.match(new RegExp(`\\S.{0,${width - 2}}(?= |$)|\\S+`, 'g')) : [safe];
  return firstIndent + (lines ?? []).join(`\n${indent}`);
}

export function formatTable(rows: readonly string[][]): string[] {
  const cells = rows.map((row) => row.map(terminalSafe));
  const widths =
    cells[0]?.map((_, column) => cells.reduce((widest, row) => Math.max(widest, row[column]!.length), 0)) ?? [];
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]!))
      .join('  ')
      .trimEnd(),
  );
}
