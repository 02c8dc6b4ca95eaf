// Parameters put into an ApplicationSet's template. What cannot be worked out stays unknown.
import type { Fact } from '../../../model/build';
import { childOf, plain, type Traced } from '../../../provenance/traced';
import type { Written } from '../../../provenance/written';
import { changed, entriesAt, mapOf, UNKNOWN_VALUE } from '../fields';
import { printed, TemplateError, Untold, type DataMap } from './go-functions';
import { runTemplate } from './go-template';
import { setRefusal } from './refusals';

export const PARAMETER = /\{\{\s*(.*?)\s*\}\}/g;
/** The key that marks a set of parameters as having more than can be told. It survives a matrix's merge. */
const MORE = '(more)';

export interface Templating {
  isGoTemplate: boolean;
  /** With `missingkey=error`. */
  isStrict: boolean;
  /** Takes what Argo CD stops at. */
  facts: Fact[];
  /** Set once something could not be worked out. */
  hasUntold?: boolean;
}

/** @param names Parameters that it is known to have, though their values are not known. */
export const openSet = (from: Written, names = ''): Traced => mapOf(from, [[MORE, { from, content: names }]]);
export const isOpenSet = (parameters: Traced): boolean => childOf(parameters, MORE) !== undefined;
export const opened = (parameters: Traced): Traced =>
  mapOf(parameters.from, [...entriesAt(openSet(parameters.from)), ...entriesAt(parameters)]);

/** With dots between their keys. */
export function namesIn(parameters: Traced): string[] {
  const names = [...flattened(parameters, '')].flatMap(([name, { content }]) =>
    name === MORE ? (String(content).match(/\S+/g) ?? []) : name,
  );
  return [...new Set(names)];
}

/** As they are without goTemplate: strings, with dots between their keys. */
export const asStrings = (parameters: Traced): Traced =>
  mapOf(
    parameters.from,
    [...flattened(parameters, '')].map(([key, node]) => [key, { from: node.from, content: printed(plain(node)) }]),
  );

export function filledIn(template: Traced, parameters: Traced, templating: Templating): Traced {
  const flat = new Map(flattened(parameters, ''));
  const fill = (node: Traced): string => {
    // A chart would print braces as they are, which breaks its YAML.
    const isValue = isHelmValue(node.from);
    const text = filledText(node, parameters, templating, (action) => (isValue ? UNKNOWN_VALUE : action));
    return text ?? (isValue ? UNKNOWN_VALUE : String(node.content));
  };
  const fillKey = ([key, child]: [string, Traced]): [string, Traced] => [
    fill({ from: child.from, content: key }),
    child,
  ];
  return changed(template, ({ from, content }) => {
    if (content instanceof Map) return mapOf(from, [...content].map(fillKey));
    if (typeof content !== 'string' || !content.includes('{{')) return { from, content };
    // A value that is one parameter is shown where that is written.
    const sole = flat.get(/^\{\{\s*\.?([\w.-]+)\s*\}\}$/.exec(content)?.[1] ?? '');
    return { from: sole?.from ?? from, content: fill({ from, content }) };
  });
}

/**
 * Undefined if the template fails, or cannot be told as a whole.
 * @param standIn What to write for a placeholder whose value cannot be told.
 */
export function filledText(
  field: Traced,
  parameters: Traced,
  templating: Templating,
  standIn: (action: string) => string,
): string | undefined {
  const [text, isOpen] = [String(field.content), isOpenSet(parameters)];
  if (!text.includes('{{')) return text;
  const noted = (action: string): string => {
    templating.hasUntold = true;
    return standIn(action);
  };
  try {
    if (templating.isGoTemplate)
      return runTemplate(text, { ...templating, parameters: plain(parameters) as DataMap, isOpen, standIn: noted });
    return text.replace(PARAMETER, (whole, name: string) =>
      String(childOf(parameters, name)?.content ?? (isOpen ? noted(whole) : whole)),
    );
  } catch (error) {
    if (error instanceof TemplateError) templating.facts.push(setRefusal('template', field, error.message));
    else if (!(error instanceof Untold)) throw error;
    templating.hasUntold = true;
    return undefined;
  }
}

/** A string of values that still has braces counts as hidden as a whole. */
function isHelmValue({ path }: Written): boolean {
  return path.includes('helm') && (path.includes('valuesObject') || path.includes('parameters'));
}

function* flattened(node: Traced, prefix: string): Generator<[string, Traced]> {
  const { content } = node;
  if (typeof content !== 'object' || content === null) return;
  for (const [key, child] of content.entries()) {
    if (typeof child.content === 'object' && child.content !== null) yield* flattened(child, `${prefix}${key}.`);
    else yield [`${prefix}${key}`, child];
  }
}
