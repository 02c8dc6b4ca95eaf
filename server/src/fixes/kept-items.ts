// A dash more or less changes how many items a list has. In a policy, that turns "or" into "and".
import { at, type Span } from '../data';
import { schemaUnder, type Schema } from '../kubernetes/api/schema';
import { lineEnd, lineStart } from '../syntax/text';
import type { Node } from '../syntax/tree';
import { isNull, type FoundKey, type Outline, type Part } from './outline';
import { isChanged } from './surroundings';

const TYPED_DASH = /^\s*[-–—−－ー•・*]+\s*$/;

const followsDash = (text: string, offset: number): boolean =>
  TYPED_DASH.test(text.slice(lineStart(text, offset), offset));

const namesIn = (node: Node | undefined): string[] =>
  node?.type === 'map' ? node.entries.map(({ name }) => name) : [];

const schemaOf = ({ parentSchema, path }: Part): Schema | undefined => schemaUnder(parentSchema, path.at(-1)!);

/** Whether a key has lost or gained a dash, and would be as valid if its line had only slid. */
export function mayHaveOtherDash(before: string, key: FoundKey): boolean {
  const hadDash = followsDash(before, key.was);
  if (hadDash === followsDash(key.outline.text, key.part.start)) return false;
  return hadDash ? mayStartItem(key) : mayJoinItemAbove(key.part);
}

/** Of any list that is open at its line. */
function mayStartItem({ part, outline }: FoundKey): boolean {
  const { name } = part.entry!;
  const siblings = namesIn(part.parent);
  const names = [...siblings.slice(siblings.indexOf(name)), ...namesIn(part.value)];
  for (let open = outline.parts[outline.parts.indexOf(part) - 1]; open; open = open.holder) {
    const schema = schemaOf(open);
    const mayBeList = open.value.type === 'list' || (isNull(open.value) && (schema?.type ?? 'array') === 'array');
    const { type = 'object', properties, required = [] } = schema?.items ?? {};
    const takesKey = type === 'object' && (!properties || properties[name] !== undefined);
    if (mayBeList && takesKey && required.every((field) => names.includes(field))) return true;
  }
  return false;
}

function mayJoinItemAbove({ parent, holder }: Part): boolean {
  if (holder?.parent.type !== 'list') return false;
  const above = holder.parent.items[Number(holder.path.at(-1)) - 1];
  return above !== undefined && !namesIn(parent).some((name) => namesIn(above).includes(name));
}

/** Text that has become an item may be the rest of the item above. */
export function makesItemOfText(before: string, { text, parts }: Outline): boolean {
  const typed = new Set(before.split('\n').map((line) => line.trim()));
  return parts.some(({ parent, path, value }) => {
    if (parent.type !== 'list' || parent.flow || value.type !== 'scalar' || path.at(-1) === 0) return false;
    const line = text.slice(value.start, lineEnd(text, value.start)).trim();
    return line !== '' && typed.has(line);
  });
}

/** Whether a changed list of strings still has brackets inside its own, so that its commas may not part the items meant. */
export function leavesInnerBrackets({ text, parts }: Outline, changes: readonly Span[]): boolean {
  return parts.some(
    (part) =>
      part.parent.type === 'list' &&
      part.parent.flow &&
      (part.value.type === 'list' || part.value.type === 'map') &&
      schemaOf(part)?.type === 'string' &&
      isChanged(part, text, changes),
  );
}

/** Whether a map has become one item, though each of two maps or lists in it could be an item of its own. */
export function mayBeSeveralItems(before: Outline, after: Outline): boolean {
  return after.parts.some((part) => {
    const [item, another] = part.value.type === 'list' ? part.value.items : [];
    if (item?.type !== 'map' || another || schemaOf(part)?.items?.required?.length) return false;
    const was = at(before.value, ...part.path);
    const collections = item.entries.filter(({ value }) => value.type === 'map' || value.type === 'list');
    return was != null && !Array.isArray(was) && collections.length > 1;
  });
}
