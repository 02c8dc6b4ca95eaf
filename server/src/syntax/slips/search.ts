// Finds slips of the keyboard by trying: each likely repair near the trouble is made, and the document is read again.
import { isDeepStrictEqual } from 'node:util';
import type { Span, Value } from '../../data';
import { parseDocument } from '../document';
import { quickTree } from '../quick-tree';
import { applyEdits, lineEnd, lineStart, type TextEdit } from '../text';
import { fillsEmptyKey, isLeftToRules, movesNear, repairsNear } from './candidates';
import { CandidateReader, parses, type Judge, type Parsed, type Reading } from './reading';
import { contentLines, type Repair, type Slip } from './repair';

/** Repairs, each made on the text that those before it left, and the document that they give. */
interface Route {
  repairs: Repair[];
  result: Parsed;
}

const MOST_SLIPS = 30;
const MOST_ALTERNATIVES = 3;

export interface SearchOptions {
  /** Also in a document that parses, lines may stand at the wrong level or have a dash too many. */
  doubtsLayout?: boolean;
}

/** The slips in a document, and its data without them. Undefined if none is found. */
export function findSlips(
  text: string,
  judge: Judge,
  { doubtsLayout = false }: SearchOptions = {},
): { slips: Slip[]; meant: Value } | undefined {
  const reader = new CandidateReader(judge);
  const { root, problems } = parseDocument(text);
  const [problem] = problems.toSorted((a, b) => a.span.start - b.span.start);
  // What only kubectl refuses has a message of its own, and no slip behind it, unless it is a tab, a wildcard or a backslash.
  if (
    problem &&
    !problem.isInvalidYaml &&
    !/^(?:[\t*]|\\[^/])/.test(text.slice(problem.span.start, problem.span.start + 2))
  )
    return undefined;
  let reading: Reading | undefined = problem ? { text, problem: problem.span } : root && reader.judged(text, root);

  const slips: Slip[] = [];
  const made: TextEdit[][] = [];
  for (let passed = 0; reading && slips.length < MOST_SLIPS && passed < MOST_SLIPS && !reader.isExhausted;) {
    const trouble: number | undefined = parses(reading)
      ? troublesIn(reading, doubtsLayout)[passed]
      : reading.problem.start;
    if (trouble === undefined) break;
    const found = routesFrom({ reader, start: reading, doubtsLayout }, reading, trouble, MOST_SLIPS);
    const routes = fillingFirst(reading, withoutSwallowing(found).sort(byLikelihood));
    const [best] = routes;
    if (!best || (parses(reading) && isLeftToRules(reading, trouble, best.repairs[0]!, best.result))) {
      if (!parses(reading)) break;
      passed++;
      continue;
    }
    const rivals = variedFirst(distinct(routes.filter((route) => route.result.damage === best.result.damage)));
    const mayBeMeant = parses(reading) && (reading.doubts.includes(trouble) || !reading.flaws.includes(trouble));
    const isCertain = !reader.isExhausted && !mayBeMeant && isOnlyAnswer(best, rivals);
    const isToss = !parses(reading) && rivals[1]?.result.score === best.result.score;
    const effect = !parses(reading) ? 'unreadable' : refusals(best.result) < refusals(reading) ? 'misfit' : 'misread';
    for (const [step, repair] of best.repairs.entries()) {
      const others = step === 0 && !isCertain ? rivals.slice(1).map((route) => route.repairs[0]!) : [];
      const offered = [repair, ...others]
        .filter(({ title }, index, all) => all.findIndex((other) => other.title === title) === index)
        .slice(0, MOST_ALTERNATIVES);
      slips.push({
        span: inOriginal(repair.span, made),
        message: (offered.length > 1 && isToss && repair.vagueMessage) || repair.message,
        repairs: offered.map(({ title, edits }) => ({
          title,
          edits: edits.map((edit) => inOriginal(edit, made)),
        })),
        isCertain,
        effect,
      });
      made.push(repair.edits);
    }
    reading = best.result;
  }
  return slips.length > 0 && parses(reading) ? { slips, meant: reading.value } : undefined;
}

function troublesIn({ flaws, hints }: Parsed, withHints: boolean): number[] {
  return withHints ? [...flaws, ...hints.map(({ offset }) => offset)] : flaws;
}

/** How much of the data Kubernetes would not take. */
const refusals = ({ misfits, hints }: Parsed): number =>
  misfits.length + hints.filter(({ of }) => of !== 'outside block').length;

interface Search {
  reader: CandidateReader;
  /** The document to improve on. */
  start: Reading;
  doubtsLayout: boolean;
}

/** The ways from a reading to a better document. The cheap reader and the few likeliest repairs go first. */
function routesFrom(search: Search, from: Reading, trouble: number, steps: number): Route[] {
  const { reader, start, doubtsLayout } = search;
  const read = (repairs: Repair[], how: 'quickly' | 'fully'): Attempt[] =>
    repairs.map((repair) => ({ repair, result: reader[how](applyEdits(from.text, repair.edits)) }));
  const arrivals = (attempts: Attempt[]): Route[] =>
    attempts.flatMap(({ repair, result }) =>
      parses(result) && improves(start, repair, result) ? { repairs: [repair], result } : [],
    );

  const repairs = repairsNear(from, trouble, doubtsLayout);
  const quick = arrivals(read(repairs, 'quickly'));
  if (quick.some((route) => needsNoMoves(route) && route.result.flaws.length === 0)) return quick;
  const moves = movesNear(from, trouble, doubtsLayout);
  const moved = [...quick, ...arrivals(read(moves, 'quickly'))];
  const isSettled = (routes: Route[]): boolean =>
    routes.some((route) => isPlausible(route) || route.result.flaws.length === 0);
  if (isSettled(moved)) return moved;

  const attempts = read(repairs, 'fully');
  const direct = [...moved, ...arrivals(attempts)];
  const longer = isSettled(direct) || steps === 1 ? [] : onwardRoutes(search, from, trouble, attempts, steps);
  const routes = [...direct, ...longer];
  // The cheap reader gives up at anchors and the like, whatever the repair.
  const isReadable = moved.length > 0 || (parses(from) && quickTree(from.text) !== undefined);
  const needsMoves = from === start && !isReadable && !routes.some(needsNoMoves);
  return needsMoves ? [...routes, ...arrivals(read(moves, 'fully'))] : routes;
}

interface Attempt {
  repair: Repair;
  result: Reading | undefined;
}

/** With several slips, a repair can do no more than move the trouble further down. */
function onwardRoutes(search: Search, from: Reading, trouble: number, attempts: Attempt[], steps: number): Route[] {
  const onward = attempts.flatMap(({ repair, result }) => {
    const passed = lineEnd(from.text, Math.max(trouble, repair.span.start));
    if (!result || parses(result) || repair.cost > 1 || (repair.isInBlock && repair.edits.length > 1)) return [];
    const { start } = inOriginal(result.problem, [repair.edits]);
    // A tab hides trouble above it too.
    const wasTab = from.text.slice(repair.span.start, repair.span.end).includes('\t');
    return start > passed || (wasTab && start < repair.span.start) ? { repair, result } : [];
  });
  return onward.flatMap(({ repair, result }) =>
    routesFrom(search, result, result.problem.start, steps - 1).map((route) => ({
      ...route,
      repairs: [repair, ...route.repairs],
    })),
  );
}

function changedLine({ edits }: Repair, text: string): Span {
  const { start } = edits[0]!;
  return { start: lineStart(text, start), end: lineEnd(text, start) };
}

function improves(start: Reading, repair: Repair, result: Parsed): boolean {
  const line = changedLine(repair, result.text);
  // Running the line into its neighbour always parses, and is never what was meant.
  const isFolded = result.folded.some((span) => span.start <= line.end && span.end >= line.start);
  if (isFolded && !repair.edits.some(({ text }) => text.includes(':'))) return false;
  if (repair.move && foldsLineBelow(repair, result)) return false;
  const isFlawed = isFlawedAt({ repairs: [repair], result });
  if (!parses(start)) return !(repair.mustFit && isFlawed);
  if (isFlawed || result.damage > start.damage) return false;
  // An unknown key also goes away in a place where nothing is judged, such as a new item of a List.
  if (repair.mustFit && result.knownKeys <= start.knownKeys) return false;
  if (repair.changesItems) {
    const joinsMisfit = result.misfits.some((span) => span.start <= line.end && span.end >= line.start);
    if (joinsMisfit || result.hints.length > start.hints.length) return false;
  }
  // A long move can also end flaws by hiding sound fields, or the kind itself.
  const hidesFields = Math.abs(repair.move?.by ?? 0) > 1 && result.knownKeys < start.knownKeys;
  if (result.flaws.length < start.flaws.length) return !repair.move || (result.damage < start.damage && !hidesFields);
  return (
    !repair.move &&
    result.flaws.length === start.flaws.length &&
    result.hints.length < start.hints.length &&
    result.knownKeys >= start.knownKeys
  );
}

/** The last line that moved has taken one that stayed into its value. */
function foldsLineBelow({ edits }: Repair, { text, folded }: Parsed): boolean {
  const growth = edits.reduce((sum, edit) => sum + edit.text.length - (edit.end - edit.start), 0);
  const end = lineEnd(text, edits.at(-1)!.end + growth);
  return folded.some((span) => span.start < end && span.end > end);
}

const movesLines = ({ repairs: [repair] }: Route): boolean => Boolean(repair!.move ?? repair!.isInBlock);

const isPlausible = (route: Route): boolean => route.repairs[0]!.cost === 1 && !isFlawedAt(route);

const needsNoMoves = (route: Route): boolean =>
  isPlausible(route) && !movesLines(route) && !route.repairs[0]!.changesItems;

function isFlawedAt({ repairs, result }: Route): boolean {
  const { start, end } = changedLine(repairs.at(-1)!, result.text);
  return result.flaws.some((flaw) => flaw >= start && flaw <= end);
}

const total = ({ repairs }: Route, key: 'cost' | 'oddness'): number =>
  repairs.reduce((sum, repair) => sum + (repair[key] ?? 0), 0);

function byLikelihood(a: Route, b: Route): number {
  return (
    a.result.damage - b.result.damage ||
    b.result.score - a.result.score ||
    a.result.hints.length - b.result.hints.length ||
    a.result.unevenness - b.result.unevenness ||
    total(a, 'cost') - total(b, 'cost') ||
    total(a, 'oddness') - total(b, 'oddness')
  );
}

/** Any lines below a block can be made part of its text. That is no answer to a slip which lies further down. */
function withoutSwallowing(routes: Route[]): Route[] {
  const mended = routes
    .filter((route) => isPlausible(route) && !movesLines(route))
    .map(({ repairs }) => repairs[0]!.span.start);
  return routes.filter(
    ({ repairs: [repair] }) =>
      !repair!.isInBlock || !mended.some((slip) => slip >= (repair!.edits[1]?.start ?? Infinity)),
  );
}

/** Of the moves that give the likeliest data, the one that puts lines under an empty key says best what was wrong. */
function fillingFirst(reading: Reading, routes: Route[]): Route[] {
  if (!parses(reading) || !routes[0]?.repairs[0]!.move) return routes;
  const lines = contentLines(reading.text);
  const filling = routes.find(
    ({ repairs: [repair], result }) =>
      repair!.move && fillsEmptyKey(lines, repair!.move) && isDeepStrictEqual(result.value, routes[0]!.result.value),
  );
  return filling ? [...new Set([filling, ...routes])] : routes;
}

/** There are many ways to move lines, and they must not crowd out the one repair of another sort. */
function variedFirst(routes: Route[]): Route[] {
  const sortOf = (route: Route): string => (route.repairs[0]!.isInBlock ? 'in block' : String(movesLines(route)));
  const other = routes.find((route) => sortOf(route) !== sortOf(routes[0]!));
  return other && routes.indexOf(other) >= MOST_ALTERNATIVES ? [...new Set([routes[0]!, other, ...routes])] : routes;
}

/** The first route to each data. */
function distinct(routes: readonly Route[]): Route[] {
  const kept: Route[] = [];
  for (const route of routes)
    if (!kept.some(({ result }) => isDeepStrictEqual(result.value, route.result.value))) kept.push(route);
  return kept;
}

function isOnlyAnswer(best: Route, [, ...rivals]: readonly Route[]): boolean {
  if (isFlawedAt(best) || best.repairs.some(({ isGuess, cost }) => isGuess || cost > 1)) return false;
  return rivals.every((rival) => total(rival, 'cost') > total(best, 'cost') && rival.result.score < best.result.score);
}

/** Takes a span of a repaired text back through the edits that were made. */
function inOriginal<T extends Span>(span: T, made: readonly TextEdit[][]): T {
  const back = (offset: number, edits: readonly TextEdit[]): number => {
    let growth = 0;
    for (const { start, end, text } of edits) {
      if (offset <= start + growth) break;
      if (offset < start + growth + text.length) return start;
      growth += text.length - (end - start);
    }
    return offset - growth;
  };
  return { ...span, start: made.reduceRight(back, span.start), end: made.reduceRight(back, span.end) };
}
