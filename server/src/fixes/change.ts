// What can be told of a fix from the two texts of its document alone.
import { samePath, type Path, type Span } from '../data';
import { embeddings, type Embedding } from '../formats/embedded';
import { identify, objectsIn } from '../formats/kinds';
import { splitDocuments } from '../syntax/split';
import { columnOf, difference, lineEnd, lineStart, nextLineStart } from '../syntax/text';
import { isBlockScalar } from '../syntax/tree';
import { leavesInnerBrackets, makesItemOfText, mayBeSeveralItems, mayHaveOtherDash } from './kept-items';
import {
  altersFreeText,
  dropsFirstWord,
  keepsWords,
  keysAsTyped,
  leavesSignInValue,
  mayLackBar,
  makesKeyOfText,
  maySplitValue,
  takesDashOfValue,
} from './kept-text';
import { ValueComparison, type Allowances } from './kept-values';
import { isNull, outlineOf, type FoundKey, type Outline, type Part, type SchemaOfKind } from './outline';
import {
  bordersOnBlock,
  hasDoubtfulLevel,
  holdsBlock,
  isChanged,
  mayContinueSentence,
  standsAmongStrays,
} from './surroundings';
import { touchesTemplateCode } from './template-code';

export interface Change {
  before: string;
  after: string;
  format: Embedding['format'];
  /** It mends the syntax, so what `before` reads as is not what was meant. */
  isRepair: boolean;
  /** Where the finding starts. Only a key that stands there may change parents. */
  fault?: number;
  schemaOf: SchemaOfKind;
}

/** `moves lines`: all is kept, but some key has another level. */
export type Effect = 'harmless' | 'moves lines' | 'unproven';

export function effectOf(change: Change): Effect {
  const { before, after, format, isRepair } = change;
  if (differences(before, after).some((span) => touchesTemplateCode(before, span))) return 'unproven';
  if (format !== 'yaml') return keepsWords(before, after) ? 'harmless' : 'unproven';
  const effect = effectOnTree(change);
  const isRespaced = before.replace(/\s/g, '') === after.replace(/\s/g, '');
  return effect === 'unproven' && (isRepair || isRespaced) ? effectOnText(change) : effect;
}

/** What differs in `text`: line by line, if the other has as many lines. */
function differences(text: string, other: string): Span[] {
  const [lines, others] = [text.split('\n'), other.split('\n')];
  if (lines.length !== others.length) return [difference(text, other)];
  let next = 0;
  return lines.flatMap((line, index) => {
    const offset = next;
    next = nextLineStart(text, offset);
    if (line === others[index]) return [];
    const { start, end } = difference(line, others[index]!);
    return { start: offset + start, end: offset + end };
  });
}

const isSound = ({ root, problems, earlyEnd }: Outline): boolean => root !== undefined && !problems[0] && !earlyEnd;

function effectOnTree(change: Change): Effect {
  const [before, after] = [outlineOf(change.before, change.schemaOf), outlineOf(change.after, change.schemaOf)];
  if (!isSound(before) || !isSound(after) || after.duplicates.length > before.duplicates.length) return 'unproven';
  const changes = differences(before.text, after.text);
  const results = differences(after.text, before.text);
  if (bordersOnBlock(before, changes) || bordersOnBlock(after, results)) return 'unproven';
  if (dropsFirstWord(after, results) || leavesInnerBrackets(after, results) || mayBeSeveralItems(before, after))
    return 'unproven';

  let effect: Effect = 'harmless';
  const keepsFile: Allowances['keepsFile'] = (path, from, to) => {
    const format = formatAt(before, path);
    if (!format) return undefined;
    effect = effectOf({ ...change, before: from, after: to, format, fault: undefined });
    return effect !== 'unproven';
  };
  const inPlace = new ValueComparison(before, after, { keepsFile });
  if (inPlace.keeps(before.root!, after.root!, [])) {
    // What an action writes may belong to the lines that would move.
    const isDoubtful = (inPlace.isReshaped && before.isTemplate) || standsAmongStrays(before, changes);
    return isDoubtful ? 'unproven' : effect;
  }

  const from = before.parts.find(({ entry, start }) => entry && start === change.fault);
  if (!from || before.isTemplate || isNull(from.value) || siblingCount(from) === 1 || holdsBlock(before, from))
    return 'unproven';
  const to = after.parts.find(({ entry, value, path }) => {
    if (entry?.name !== from.entry!.name) return false;
    const moving = new ValueComparison(before, after, { keepsFile: () => false, moved: [from.entry!, entry] });
    return moving.keeps(from.value, value, path) && moving.keeps(before.root!, after.root!, []);
  });
  if (!to?.parentSchema) return 'unproven';
  const under = to.value.type === 'map' ? to.value.entries.map(({ name }) => name) : [];
  return hasDoubtfulLevel(before.text, { part: to, outline: after, was: from.start }, under)
    ? 'unproven'
    : 'moves lines';
}

const siblingCount = ({ parent }: Part): number => (parent.type === 'map' ? parent.entries : parent.items).length;

function formatAt({ value }: Outline, path: Path): Change['format'] | undefined {
  return objectsIn(value)
    .flatMap((object) =>
      embeddings(identify(object.data, object.kind)).filter((file) => samePath([...object.path, ...file.path], path)),
    )
    .at(0)?.format;
}

function effectOnText({ before, after, schemaOf }: Change): Effect {
  // The line may read well once its action has run.
  const holdsAction = ({ start, end }: Span): boolean =>
    /\{[{%]/.test(before.slice(lineStart(before, start), lineEnd(before, end)));
  if (differences(before, after).some(holdsAction)) return 'unproven';
  const documents = splitDocuments(after).map(({ offset, text }) => ({ offset, outline: outlineOf(text, schemaOf) }));
  const changes = differences(after, before);
  for (const { offset, outline } of documents) {
    const own = changes.map(({ start, end }) => ({ start: start - offset, end: end - offset }));
    const endsOpen = (part: Part): boolean => takesLinesBelow(part) && isChanged(part, outline.text, own);
    if (!isSound(outline) || outline.isTemplate || outline.duplicates[0]) return 'unproven';
    if (bordersOnBlock(outline, own) || outline.parts.some(endsOpen)) return 'unproven';
    if (dropsFirstWord(outline, own) || makesItemOfText(before, outline)) return 'unproven';
    if (takesDashOfValue(before, outline, own) || mayLackBar(outline, own)) return 'unproven';
    if (standsAmongStrays(outline, own)) return 'unproven';
  }
  // A new separator cuts off what may be the rest of a block.
  if (documents.length > 1 && bordersOnBlock(outlineOf(before, schemaOf), differences(before, after)))
    return 'unproven';

  const keys = keysAsTyped(before, after, documents);
  const doubts = [
    mayContinueSentence,
    altersFreeText,
    makesKeyOfText,
    leavesSignInValue,
    maySplitValue,
    mayHaveOtherDash,
  ];
  if (!keys || keys.some((key) => doubts.some((doubt) => doubt(before, key)))) return 'unproven';
  const shifted = keys.filter(({ part, outline, was }) => columnOf(before, was) !== columnOf(outline.text, part.start));
  const shiftedUnder = ({ part }: FoundKey): string[] =>
    shifted.flatMap((key) => (key.part.parent === part.value ? key.part.entry!.name : []));
  const startsLine = ({ part, outline }: FoundKey): boolean =>
    /^[\s-]*$/.test(outline.text.slice(part.start - columnOf(outline.text, part.start), part.start));
  const moved = shifted.filter(startsLine);
  const outermost = moved.filter(({ part }) => !moved.some((other) => other.part.value === part.parent));
  if (outermost.some((key) => holdsBlock(key.outline, key.part) || hasDoubtfulLevel(before, key, shiftedUnder(key))))
    return 'unproven';
  return moved.length > 0 ? 'moves lines' : 'harmless';
}

/** It has no value, or opens a block. */
function takesLinesBelow({ value }: Part): boolean {
  return value.start === value.end || isBlockScalar(value);
}
