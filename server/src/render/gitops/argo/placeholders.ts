// Placeholders of an ApplicationSet's template that no parameter fills.
import type { Span } from '../../../data';
import { nearMiss } from '../../../near-miss';
import { childOf, type Traced } from '../../../provenance/traced';
import { valueOf, type Written } from '../../../provenance/written';
import { nodesIn } from '../fields';
import { isOpenSet, namesIn, PARAMETER } from './templates';

export interface Filling {
  parameters: Traced;
  /** The sets of the same generator. */
  siblings: readonly Traced[];
  isGoTemplate: boolean;
  /** With `missingkey=error`. */
  isStrict: boolean;
}

interface Placeholder {
  from: Written;
  whole: string;
  /** As it is written, with or without its dot. */
  term: string;
  span?: Span;
}

/** One that was meant to be filled in. With it, the Application cannot be told. */
export interface Unfilled extends Placeholder {
  /** With no dot. */
  name: string;
  /** The parameter that is nearest to it. */
  meant?: string;
  /** It has a dot in a Go template, and none otherwise. */
  isWellFormed: boolean;
  /** Other sets of its generator have it. */
  isOfOthers: boolean;
  /** It is the git generator's path, as the other kind of template spells it. */
  isOfOtherForm: boolean;
}

/** Braces in these are often meant for a chart, an alert or a dashboard. */
const PASSED_ON = /^(values|valuesObject|parameters|patches|annotations|commonAnnotations|plugin|info)$/;
const KEYWORD = /^(end|else|break|continue|nil|true|false|now|uuidv4|list|dict)$/;

export function unfilledIn(template: Traced, filling: Filling): Unfilled[] {
  return [...nodesIn(template)]
    .flatMap((node) => placeholdersIn(node, filling.isGoTemplate))
    .flatMap((placeholder) => asUnfilled(placeholder, filling) ?? []);
}

function placeholdersIn({ from, content }: Traced, isGoTemplate: boolean): Placeholder[] {
  if (typeof content !== 'string' || !content.includes('{{')) return [];
  // A block may guard a parameter or move the dot, and a quoted one is meant to stay.
  if (isGoTemplate && /\{\{-?\s*(if\b|with\b|range\b|["`]|print)/.test(content)) return [];
  return [...content.matchAll(PARAMETER)].flatMap(({ 0: whole, 1: inner = '', index }) => {
    const [, term, pipeline] = /^(?:- )?(\.?[A-Za-z_][\w.[\]/-]*)\s*(\|.*?)?(?: -)?$/.exec(inner) ?? [];
    if (!term || KEYWORD.test(term) || (pipeline && (!isGoTemplate || /default|coalesce|ternary|empty/.test(pipeline))))
      return [];
    const start = index + whole.indexOf(term);
    return { from, whole, term, span: valueOf(from) === content ? { start, end: start + term.length } : undefined };
  });
}

function asUnfilled(placeholder: Placeholder, filling: Filling): Unfilled | undefined {
  const { from, term } = placeholder;
  const { parameters, siblings, isGoTemplate } = filling;
  const [name, dot] = [term.replace(/^\./, ''), isGoTemplate ? '.' : ''];
  const names = namesIn(parameters);
  const has = (set: Traced): boolean =>
    namesIn(set).includes(name) || (isGoTemplate && childOf(set, ...name.split('.')) !== undefined);
  const isWellFormed = term === dot + name;
  // The git generator's `path` is a map in a Go template, and a string otherwise.
  const otherForm = isGoTemplate ? name === 'path' && 'path.path' : name === 'path.path' && 'path';
  const counterpart = otherForm && names.includes(otherForm) ? otherForm : undefined;
  if (isWellFormed && has(parameters) && !counterpart) return undefined;

  const meant = counterpart ?? (has(parameters) ? name : nearMiss(name, names));
  const isPassedOn = !isGoTemplate && from.path.some((step) => PASSED_ON.test(String(step)));
  const isOfOthers = isWellFormed && !counterpart && siblings.some(has);
  // What a stand-in lacks, its cluster may have.
  if (isOfOthers && isOpenSet(parameters)) return undefined;
  if (!meant && (isOpenSet(parameters) || (isPassedOn && !isOfOthers))) return undefined;
  return { ...placeholder, name, meant, isWellFormed, isOfOthers, isOfOtherForm: counterpart !== undefined };
}
