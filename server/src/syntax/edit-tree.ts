// Writes a change of data as the smallest change of text, in the style of its surroundings.
import { isDeepStrictEqual } from 'node:util';
import { isMap, type Path, type Span, type Value } from '../data';
import type { DataEdit } from './edit';
import { formatBlock, formatInline, formatKey, isFilledCollection, type Style } from './format';
import { isJson } from './split';
import { columnOf, indentAt, lineBreakOf, lineEnd, lineStart, nextLineStart, type TextEdit } from './text';
import { descend, isBlockScalar, resolve, type ListNode, type MapNode, type Node, type Slot } from './tree';

type Collection = MapNode | ListNode;

export class TreeEditor {
  private readonly json: boolean;
  private readonly lineBreak: string;

  constructor(
    private readonly text: string,
    private readonly root: Node,
  ) {
    this.json = isJson(text);
    this.lineBreak = lineBreakOf(text);
  }

  plan(edit: DataEdit): TextEdit[] | undefined {
    const slot = descend(this.root, edit.path);
    const { parent, entry, missing } = slot;
    if (missing.length > 0) return 'value' in edit ? this.create(slot, missing, edit.value) : undefined;
    if (!parent) return undefined;
    const index = parent.type === 'map' ? parent.entries.indexOf(entry!) : parent.items.indexOf(slot.node);
    switch (edit.op) {
      case 'set':
        return this.replace(slot, edit.value);
      case 'insert':
        return [this.add(parent, index, [edit.value])];
      case 'remove':
        if (edit.keepAsComment) return this.commentOut(parent, index);
        return this.remove(parent, index, descend(this.root, edit.path.slice(0, -1)));
      case 'rename':
        return entry && [spliced(entry.key, formatInline(edit.key, this.style(parent, entry.key)))];
    }
  }

  private style(parent: Collection | undefined, like?: Node): Style {
    return { json: this.json, inFlow: parent?.flow ?? false, quotes: like?.type === 'scalar' ? like.style : undefined };
  }

  private create(slot: Slot, missing: Path, value: Value): TextEdit[] | undefined {
    const nested = missing.reduceRight<Value>(
      (inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }),
      value,
    );
    const holder = resolve(slot.node);
    if (holder.type === 'scalar') return holder.value === null && slot.parent ? this.replace(slot, nested) : undefined;
    if ((holder.type === 'list') !== Array.isArray(nested)) return undefined;
    const members = this.members(holder);
    if (members.length === 0) return slot.parent && this.replace(slot, nested);
    // A line added after a block scalar that ends the file would add a line break to its value.
    const endsInBlock =
      holder.type === 'map' && isBlockScalar(lastLeaf(holder)) && !this.text.includes('\n', holder.end);
    return [this.add(holder, endsInBlock ? 0 : members.length, nested)];
  }

  private replace({ node, parent, entry }: Slot, value: Value): TextEdit[] {
    const isBlock = (node.type === 'map' || node.type === 'list') && !node.flow;
    if (isBlock && isFilledCollection(value) && (node.type === 'list') === Array.isArray(value)) {
      return [spliced(node, this.lines(formatBlock(value), columnOf(this.text, node.start)))];
    }
    // Wrapped with its anchor, a scalar stays a scalar for its aliases.
    const anchor = /&\S+ +$/.exec(this.text.slice(lineStart(this.text, node.start), node.start));
    if (anchor && node.type === 'scalar' && isDeepStrictEqual(value, [node.value])) {
      const start = node.start - anchor[0].length;
      return [spliced({ start, end: node.end }, `[${this.text.slice(start, node.end)}]`)];
    }
    const isEmpty = node.start === node.end;
    if (parent?.type === 'list' && !parent.flow && !isEmpty && isMap(value) && isFilledCollection(value))
      return [spliced(node, this.lines(formatBlock(value), columnOf(this.text, node.start)))];
    if (!entry) return [spliced(node, (isEmpty ? ' ' : '') + formatInline(value, this.style(parent, node)))];

    const afterColon = { start: this.text.indexOf(':', entry.key.end) + 1, end: node.end };
    if (
      !parent?.flow &&
      isFilledCollection(value) &&
      (isMap(value) || Object.values(value!).some(isFilledCollection))
    ) {
      const block = this.lines(['', ...formatBlock(value)], columnOf(this.text, entry.key.start) + 2);
      const end = lineEnd(this.text, isEmpty ? afterColon.start : node.end);
      return [...(isEmpty ? [] : [spliced(afterColon, '')]), { start: end, end, text: block }];
    }
    const inline = formatInline(value, this.style(parent, node.type === 'list' ? node.items[0] : node));
    if (isBlock) return [spliced(afterColon, ` ${inline}`)];
    if (!isEmpty) return [spliced(node, inline)];
    const end = /^[ \t]*$/.test(this.text.slice(afterColon.start, lineEnd(this.text, afterColon.start)))
      ? lineEnd(this.text, afterColon.start)
      : afterColon.start;
    return [{ start: afterColon.start, end, text: ` ${inline}` }];
  }

  /** Each entry or item, from its key or dash to the end of its value. */
  private members(collection: Collection): Span[] {
    return collection.type === 'map'
      ? collection.entries.map(({ key, value }) => ({ start: key.start, end: value.end }))
      : collection.items.map(({ start, end }, index) => ({ start: collection.dashes[index] ?? start, end }));
  }

  /** Adds the one entry or item of `addition` to a collection that is not empty. */
  private add(collection: Collection, index: number, addition: Value): TextEdit {
    const members = this.members(collection);
    const next = members[index];
    const neighbour = next ?? members.at(-1)!;
    const style = this.style(collection, collection.type === 'list' ? collection.items[0] : undefined);
    let member: string;
    let separator: string;
    let end = neighbour.end;
    if (collection.flow) {
      const [key, value] = Object.entries(addition!)[0]!;
      member = (isMap(addition) ? `${formatKey(key, style)}: ` : '') + formatInline(value, style);
      separator = this.startsLine(neighbour.start) ? `,${this.lineBreak}${indentAt(this.text, neighbour.start)}` : ', ';
    } else {
      const column = columnOf(this.text, neighbour.start);
      const isScalarItem = Array.isArray(addition) && !isFilledCollection(addition[0]!);
      member = isScalarItem ? `- ${formatInline(addition[0]!, style)}` : this.lines(formatBlock(addition), column);
      separator = this.lines(['', ''], column);
      end = lineEnd(this.text, end);
    }
    return next
      ? { start: next.start, end: next.start, text: member + separator }
      : { start: end, end, text: separator + member };
  }

  private remove(collection: Collection, index: number, holder: Slot): TextEdit[] | undefined {
    const members = this.members(collection);
    const [previous, member, next] = [members[index - 1], members[index]!, members[index + 1]];
    const empty = collection.type === 'map' ? '{}' : '[]';
    if (collection.flow && !previous && !next) return [spliced(collection, empty)];
    const ownsLines = this.startsLine(member.start);
    if (collection.flow && !next) return [{ start: previous!.end, end: member.end, text: '' }];
    if (collection.flow || !ownsLines)
      return [next ? { start: member.start, end: next.start, text: '' } : spliced(member, empty)];

    const start = lineStart(this.text, member.start);
    const lines = this.text.includes('\n', member.end)
      ? { start, end: nextLineStart(this.text, member.end), text: '' }
      : { start: Math.max(0, start - this.lineBreak.length), end: this.text.length, text: '' };
    if (previous || next) return [lines];
    // With nothing under it the key would read as null.
    if (holder.node !== collection || !holder.entry) return [spliced(member, empty)];
    const afterColon = this.text.indexOf(':', holder.entry.key.end) + 1;
    return [{ start: afterColon, end: afterColon, text: ` ${empty}` }, lines];
  }

  private commentOut(collection: Collection, index: number): TextEdit[] | undefined {
    const { start } = this.members(collection)[index]!;
    return !collection.flow && this.startsLine(start) ? [{ start, end: start, text: '# ' }] : undefined;
  }

  private startsLine(offset: number): boolean {
    return indentAt(this.text, offset).length === columnOf(this.text, offset);
  }

  private lines(lines: string[], column: number): string {
    return lines.join(this.lineBreak + ' '.repeat(column));
  }
}

function spliced({ start, end }: Span, text: string): TextEdit {
  return { start, end, text };
}

function lastLeaf(node: Node): Node {
  const last = node.type === 'map' ? node.entries.at(-1)?.value : node.type === 'list' ? node.items.at(-1) : undefined;
  return last ? lastLeaf(last) : node;
}
