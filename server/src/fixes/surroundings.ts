// Whether the lines around a change allow another reading of it.
import type { Span } from '../data';
import { contentLines, isItem, type Line } from '../syntax/slips/repair';
import { columnOf, lineEnd, lineStart } from '../syntax/text';
import { isBlockScalar } from '../syntax/tree';
import type { FoundKey } from './kept-text';
import { isLeaf, type Outline, type Part } from './outline';

/** Whether a change is on the part's first line, or in its value if that has no parts of its own. */
export function isChanged({ start, value }: Part, text: string, changes: readonly Span[]): boolean {
  const from = lineStart(text, start);
  const to = lineEnd(text, isLeaf(value) && !isBlockScalar(value) ? Math.max(start, value.end) : start);
  return changes.some((change) => change.start <= to && change.end >= from);
}

/**
 * Whether a changed line may be one that has slid out of a block scalar. The line below a block always may. So may those
 * after it, up to the first that has a place of its own in the object.
 */
export function bordersOnBlock({ text, parts }: Outline, changes: readonly Span[]): boolean {
  let block: Part | undefined;
  let lineBelow: number | undefined;
  for (const part of parts) {
    if (block) {
      lineBelow ??= lineStart(text, part.start);
      if (lineStart(text, part.start) > lineBelow && hasOwnPlace(part, block)) block = undefined;
      else if (isChanged(part, text, changes)) return true;
    }
    if (isBlockScalar(part.value)) [block, lineBelow] = [part, undefined];
  }
  return false;
}

function hasOwnPlace({ entry, start, parentSchema }: Part, block: Part): boolean {
  const { properties, additionalProperties } = parentSchema ?? {};
  if (entry && properties && !additionalProperties) return properties[entry.name] !== undefined;
  return start >= block.parent.end;
}

/** A word that has been given a colon may be the next word of a sentence on the line above. */
export function mayContinueSentence(before: string, { part, outline, was }: FoundKey): boolean {
  const { start, end } = part.entry!.key;
  if (/^\s*[:=：;]/.test(before.slice(was + end - start, lineEnd(before, was)))) return false;
  const above = outline.parts[outline.parts.indexOf(part) - 1]?.value;
  return above?.type === 'scalar' && above.style === 'plain' && /\s/.test(String(above.value));
}

const keyOn = ({ text, content }: Line): string => /^["']?([\w./-]*)/.exec(text.slice(content))![1]!;

/**
 * Lines slide together, and one that is at home on both levels gives no sign of it. So a key's new level is in doubt if
 * a key that stood beside it, or one that came along under it, is a field that this level lacks.
 */
export function hasDoubtfulLevel(before: string, { part, was }: FoundKey, cameAlong: readonly string[]): boolean {
  const { parent, parentSchema } = part;
  const isLacking = (name: string): boolean =>
    parentSchema?.properties?.[name] !== undefined &&
    parent.type === 'map' &&
    !parent.entries.some((entry) => entry.name === name);

  const lines = contentLines(before);
  const [index, column] = [lines.findLastIndex(({ start }) => start <= was), columnOf(before, was)];
  const endsValue = (line: Line): boolean => line.indent < column || (line.indent === column && !isItem(line));
  const beside = [lines.slice(0, index).findLast(endsValue), lines.slice(index + 1).find(endsValue)];
  return [...cameAlong, ...beside.flatMap((line) => (line?.content === column ? keyOn(line) : []))].some(isLacking);
}
