// Whether the lines around a change allow another reading of it.
import type { Span } from '../data';
import { contentLines, isItem, type Line } from '../syntax/slips/repair';
import { columnOf, lineEnd, lineStart } from '../syntax/text';
import { isBlockScalar } from '../syntax/tree';
import { isLeaf, type FoundKey, type Outline, type Part } from './outline';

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
  let blocks: Part[] = [];
  let lineBelow: number | undefined;
  for (const part of parts) {
    if (blocks.length > 0) {
      lineBelow ??= lineStart(text, part.start);
      if (lineStart(text, part.start) > lineBelow) blocks = blocks.filter((block) => !hasOwnPlace(part, block));
      if (blocks.length > 0 && isChanged(part, text, changes)) return true;
    }
    if (!isBlockScalar(part.value)) continue;
    if (blocks.at(-1)?.parent !== part.parent) blocks.push(part);
    lineBelow = undefined;
  }
  return false;
}

/** With no schema to tell, any line outside the block's own map has. */
function hasOwnPlace({ entry, start, parentSchema }: Part, block: Part): boolean {
  return parentSchema ? parentSchema.properties?.[entry?.name ?? ''] !== undefined : start >= block.parent.end;
}

/** If its key has slid, so may the first lines of a block under it. That changes the block, and nothing shows it. */
export function holdsBlock({ parts }: Outline, { start, value }: Part): boolean {
  return parts.some((part) => isBlockScalar(part.value) && part.start >= start && part.start <= value.end);
}

/** A word that has been given a colon may be the next word of a sentence on the line above. */
export function mayContinueSentence(before: string, { part, outline, was }: FoundKey): boolean {
  const { start, end } = part.entry!.key;
  if (/^\s*[:=：;]/.test(before.slice(was + end - start, lineEnd(before, was)))) return false;
  const above = outline.parts[outline.parts.indexOf(part) - 1]?.value;
  return above?.type === 'scalar' && above.style === 'plain' && /\s/.test(String(above.value));
}

/** Whether the map that a part stands in has such a field, and does not set it. */
function levelLacks({ parent, parentSchema }: Part, name: string): boolean {
  const isField = parentSchema?.properties?.[name] !== undefined;
  return isField && parent.type === 'map' && !parent.entries.some((entry) => entry.name === name);
}

/**
 * Whether a changed line stands among keys that may have slid in from further out, as `replicas: 2` into the labels.
 * Quotes would make that valid, and lose the setting.
 */
export function standsAmongStrays({ text, parts }: Outline, changes: readonly Span[]): boolean {
  const isLackedAbove = (holder: Part | undefined, name: string): boolean =>
    holder !== undefined && (levelLacks(holder, name) || isLackedAbove(holder.holder, name));
  const holdsStray = ({ parent, parentSchema, holder }: Part): boolean =>
    parent.type === 'map' &&
    !parent.flow &&
    parent.entries.some(
      ({ name }) =>
        !parentSchema?.properties?.[name] &&
        isLackedAbove(
          holder,
          name.replace(/^./, (first) => first.toLowerCase()),
        ),
    );
  return parts.some((part) => isChanged(part, text, changes) && holdsStray(part));
}

const keyOn = ({ text, content }: Line): string => /^["']?([\w./-]*)/.exec(text.slice(content))![1]!;

/**
 * Lines slide together, and one that is at home on both levels gives no sign of it. So a key's new level is in doubt if
 * a key that stood beside it, or one that came along under it, is a field that this level lacks.
 */
export function hasDoubtfulLevel(before: string, { part, was }: FoundKey, cameAlong: readonly string[]): boolean {
  const lines = contentLines(before);
  const [index, column] = [lines.findLastIndex(({ start }) => start <= was), columnOf(before, was)];
  const endsValue = (line: Line): boolean => line.indent < column || (line.indent === column && !isItem(line));
  const beside = [lines.slice(0, index).findLast(endsValue), lines.slice(index + 1).find(endsValue)];
  return [...cameAlong, ...beside.flatMap((line) => (line?.content === column ? keyOn(line) : []))].some((name) =>
    levelLacks(part, name),
  );
}
