// Placeholders of an ApplicationSet's template that no parameter fills.
import type { Span } from '../../../data';
import type { SourceFault } from '../../../model/build';
import type { Fix } from '../../../model/rule';
import unknownParameter from '../../../rules/gitops/unknown-parameter';
import { nearMiss } from '../../../near-miss';
import { listed } from '../../../model/wording';
import { renameKey, replaceText } from '../../../syntax/edit';
import { childOf, type Traced } from '../../../provenance/traced';
import { valueOf, type Written } from '../../../provenance/written';
import { faultAt, nodesIn, relatedTo } from '../fields';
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

/** Braces in these are often meant for a chart, an alert or a dashboard. */
const PASSED_ON = /^(values|valuesObject|parameters|patches|annotations|commonAnnotations|plugin|info)$/;
const KEYWORD = /^(end|else|break|continue|nil|true|false|now|uuidv4|list|dict)$/;

export function placeholderFaults(template: Traced, filling: Filling): SourceFault[] {
  return [...nodesIn(template)]
    .flatMap((node) => placeholdersIn(node, filling.isGoTemplate))
    .flatMap((placeholder) => faultOf(placeholder, filling) ?? []);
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

function faultOf(placeholder: Placeholder, filling: Filling): SourceFault | undefined {
  const { from, whole, term, span } = placeholder;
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
  if (!meant && (isOpenSet(parameters) || (isPassedOn && !isOfOthers))) return undefined;
  const effect = counterpart && isGoTemplate ? 'a whole map is printed here' : effectOf(placeholder, filling);
  if (isOfOthers) return inElement(placeholder, name, meant, parameters, effect);
  const fixes: Fix[] =
    meant && span ? [{ title: `Change to ${dot}${meant}`, edits: [replaceText(span, dot + meant, from.path)] }] : [];
  const reason =
    isWellFormed || meant !== name
      ? `No generator fills in ${whole}`
      : `${whole} is not how a parameter is written ${isGoTemplate ? 'with' : 'without'} goTemplate`;
  const hint = meant ? `Did you mean ${dot}${meant}?` : `The parameters are ${listed(names, 8) || 'none'}.`;
  return faultAt(unknownParameter, from, { span, message: `${reason}, so ${effect}. ${hint}`, fixes });
}

function effectOf({ term }: Placeholder, { isGoTemplate, isStrict }: Filling): string {
  if (!isGoTemplate) return 'it stays as it is written';
  if (!term.startsWith('.')) return 'the template does not parse: "function not defined"';
  return isStrict ? 'the ApplicationSet fails: "map has no entry for key"' : 'it becomes "<no value>"';
}

/** The generator's other sets have the parameter, so this one is at fault and not the template. */
function inElement(
  { from, whole, span }: Placeholder,
  name: string,
  misspelt: string | undefined,
  parameters: Traced,
  effect: string,
): SourceFault {
  const key = misspelt ? childOf(parameters, ...misspelt.split('.'))?.from : undefined;
  const meant = name.split('.').at(-1)!;
  return faultAt(unknownParameter, key ?? parameters.from, {
    key: key !== undefined,
    message: `This gives no ${name} for ${whole}, so ${effect}.`,
    related: [{ ...relatedTo(from, 'It is used here'), span }],
    fixes: key ? [{ title: `Change to ${meant}`, edits: [renameKey(key.path, meant)] }] : [],
  });
}
