// Parameters put into an ApplicationSet's template. What cannot be worked out stays unknown.
import { Expansion } from '../../helm/expansion';
import { parseTemplate } from '../../helm/template-syntax';
import { compound, COMPUTED, known } from '../../helm/traced';
import { childOf, plain, type Traced } from '../../../provenance/traced';
import { changed, entriesAt, mapOf, UNKNOWN_VALUE } from '../fields';
import type { Written } from '../../../provenance/written';

export const PARAMETER = /\{\{\s*(.*?)\s*\}\}/g;
/** The key that marks a set of parameters as having more than can be told. It survives a matrix's merge. */
const MORE = '(more)';

/** @param names Parameters that it is known to have, though their values are not known. */
export const openSet = (from: Written, names = ''): Traced => mapOf(from, [[MORE, { from, content: names }]]);
export const isOpenSet = (parameters: Traced): boolean => childOf(parameters, MORE) !== undefined;

/** With dots between their keys. */
export function namesIn(parameters: Traced): string[] {
  return [...flattened(parameters, '')].flatMap(([name, { content }]) =>
    name === MORE ? (String(content).match(/\S+/g) ?? []) : name,
  );
}

export function filledIn(template: Traced, parameters: Traced, isGoTemplate: boolean): Traced {
  const flat = new Map(flattened(parameters, ''));
  const simple = (text: string): string =>
    text.replace(PARAMETER, (whole, name: string) =>
      String(flat.get(isGoTemplate ? name.slice(1) : name)?.content ?? whole),
    );
  return changed(template, ({ from, content }) => {
    if (typeof content !== 'string' || !content.includes('{{')) return { from, content };
    // A value that is one parameter is shown where that is written.
    const sole = flat.get(/^\{\{\s*\.?([\w.-]+)\s*\}\}$/.exec(content)?.[1] ?? '');
    const hasBlocks = isGoTemplate && /\{\{-?\s*(if|with|range)\b/.test(content);
    const text = hasBlocks ? content : simple(content);
    const isLeft = text.includes('{{') && (isGoTemplate || isOpenSet(parameters));
    const result = isLeft && isGoTemplate ? expanded(content, parameters) : undefined;
    if (!isLeft || (result !== undefined && !result.includes(COMPUTED)))
      return { from: sole?.from ?? from, content: result ?? text };
    return { from, content: isHelmValue(from) ? asUnknown(text, hasBlocks) : text };
  });
}

/** A string of values that still has braces counts as hidden as a whole. */
function isHelmValue({ path }: Written): boolean {
  return path.includes('helm') && (path.includes('valuesObject') || path.includes('parameters'));
}

/** A chart would print braces as they are, which breaks its YAML. */
function asUnknown(text: string, hasBlocks: boolean): string {
  return hasBlocks ? UNKNOWN_VALUE : text.replace(PARAMETER, () => UNKNOWN_VALUE);
}

function* flattened(node: Traced, prefix: string): Generator<[string, Traced]> {
  const { content } = node;
  if (typeof content !== 'object' || content === null) return;
  for (const [key, child] of content.entries()) {
    if (typeof child.content === 'object' && child.content !== null) yield* flattened(child, `${prefix}${key}.`);
    else yield [`${prefix}${key}`, child];
  }
}

/** Undefined if a condition or a loop cannot be told. */
function expanded(text: string, parameters: Traced): string | undefined {
  const dot = isOpenSet(parameters)
    ? compound(entriesAt(parameters).map(([key, value]) => [key, known(plain(value))]))
    : known(plain(parameters));
  const expansion = new Expansion(() => undefined);
  const segments = expansion.run({ uri: '', nodes: parseTemplate(text) }, dot);
  return expansion.hasGuessed ? undefined : segments.map((segment) => segment.text).join('');
}
