// The sets of parameters that an ApplicationSet's generators give.
import { hasUnknown, isUnknown, type ValueMap } from '../../../data';
import { matchesExpression } from '../../../kubernetes/selectors';
import { childOf, plain, traced, type Traced } from '../../../provenance/traced';
import { readDocument } from '../../../syntax/document';
import { entriesAt, itemsAt, mapOf, mergeMaps, textAt } from '../fields';
import { clusterParameters } from './cluster-generator';
import type { Generating } from './generating';
import { gitParameters } from './git-generator';
import { mergedParameters } from './merge-generator';
import { setRefusal } from './refusals';
import { asStrings, filledIn, isOpenSet, opened, openSet } from './templates';

export const MOST_APPLICATIONS = 500;

export function parametersOf(generator: Traced, generating: Generating): Traced[] {
  const selector = childOf(generator, 'selector');
  for (const each of [selector, childOf(generator, 'clusters', 'selector')])
    for (const expression of itemsAt(each, 'matchExpressions').filter(isMalformed))
      generating.facts.push(setRefusal('badSelector', expression));
  const sets = allParametersOf(generator, generating).filter((each) => !selector || maySelect(selector, each));
  if (sets.length > MOST_APPLICATIONS) generating.cutShort();
  return sets.slice(0, MOST_APPLICATIONS).map((each) => (hasUnknown(plain(selector)) ? opened(each) : each));
}

/** A generator that asks a service gives one set, in which every parameter is unknown. */
function allParametersOf(generator: Traced, generating: Generating): Traced[] {
  const [list, git, clusters, matrix, merge] = ['list', 'git', 'clusters', 'matrix', 'merge'].map((key) =>
    childOf(generator, key),
  );
  if (list) return listParameters(list, generating);
  if (git) return gitParameters(git, generating) ?? [openSet(git.from)];
  if (clusters) return clusterParameters(clusters, generating);
  if (matrix) return matrixParameters(matrix, generating);
  if (!merge) return [openSet(generator.from)];
  const layers = itemsAt(merge, 'generators').map((each) => parametersOf(each, generating));
  return mergedParameters(merge, layers, generating);
}

function isMalformed(expression: Traced): boolean {
  const [operator, hasValues] = [textAt(expression, 'operator'), itemsAt(expression, 'values').length > 0];
  const fitting = hasValues ? ['In', 'NotIn'] : ['Exists', 'DoesNotExist'];
  return !fitting.includes(operator) && !hasUnknown(plain(expression));
}

function maySelect(selector: Traced, parameters: Traced): boolean {
  const labels = plain(asStrings(parameters)) as ValueMap;
  const expressions = [
    ...entriesAt(selector, 'matchLabels').map(([key, value]) => ({ key, operator: 'In', values: [textAt(value)] })),
    ...itemsAt(selector, 'matchExpressions').map((each) => plain(each) as ValueMap),
  ];
  const isUntold = (key: string): boolean => (key in labels ? isUnknown(labels[key]) : isOpenSet(parameters));
  return expressions.every(
    (each) => hasUnknown(each) || isUntold(String(each?.key)) || matchesExpression(each, labels),
  );
}

function listParameters(list: Traced, { isGoTemplate, isInner, facts }: Generating): Traced[] {
  const [elements, more] = [itemsAt(list, 'elements'), childOf(list, 'elementsYaml')];
  const inText = more && textAt(more) ? elementsIn(more, facts) : [];
  if (isGoTemplate) return [...elements, ...inText];
  const fields = elements
    .flatMap((element) => entriesAt(element))
    .flatMap((field) => (field[0] === 'values' && field[1].content instanceof Map ? entriesAt(field[1]) : [field]));
  for (const [key, field] of fields)
    if (typeof field.content !== 'string') facts.push(setRefusal('notString', field, key));
  // Only a matrix makes strings of these, and anything else fills in no placeholder.
  const usable = (set: Traced): Traced =>
    mapOf(
      set.from,
      entriesAt(set).filter(([, { content }]) => isInner || typeof content === 'string'),
    );
  return [...elements, ...inText.map(usable)].map(asStrings);
}

function elementsIn(text: Traced, facts: Generating['facts']): Traced[] {
  const { value, problems, isTemplate } = readDocument(textAt(text));
  if (isTemplate || isUnknown(value)) return [openSet(text.from)];
  const list = traced(text.from, value ?? []);
  const isList = Array.isArray(list.content) && list.content.every(({ content }) => content instanceof Map);
  if (isList && problems.length === 0) return itemsAt(list);
  facts.push(setRefusal('badElements', text));
  return [openSet(text.from)];
}

function matrixParameters(matrix: Traced, generating: Generating): Traced[] {
  const [first, second, third] = itemsAt(matrix, 'generators');
  if (!first || !second || third) {
    generating.facts.push(setRefusal('matrixSize', childOf(matrix, 'generators') ?? matrix));
    return [openSet(matrix.from)];
  }
  return parametersOf(first, generating).flatMap((outer) => {
    const inners = parametersOf(filledGenerator(second, outer, generating), { ...generating, isInner: true });
    if (!generating.isGoTemplate) for (const inner of inners) noteClash(outer, inner, generating);
    return inners.map((inner) => mergeMaps(inner, outer));
  });
}

/** The `values` of a git or cluster generator wait for its own parameters. */
function filledGenerator(generator: Traced, parameters: Traced, generating: Generating): Traced {
  const fill = ([key, child]: [string, Traced]): [string, Traced] => {
    if (key === 'values' || key === 'template') return [key, child];
    if (/^(git|clusters|merge|matrix)$/.test(key)) return [key, filledGenerator(child, parameters, generating)];
    if (key !== 'generators') return [key, filledIn(child, parameters, generating)];
    return [key, { ...child, content: itemsAt(child).map((each) => filledGenerator(each, parameters, generating)) }];
  };
  return mapOf(generator.from, entriesAt(generator).map(fill));
}

function noteClash(outer: Traced, inner: Traced, { facts }: Generating): void {
  if (isOpenSet(outer) || isOpenSet(inner)) return;
  const clash = entriesAt(inner).find(([key, { content }]) => {
    const other = childOf(outer, key)?.content ?? content;
    return other !== content && !isUnknown(String(other)) && !isUnknown(String(content));
  });
  if (clash) facts.push(setRefusal('matrixClash', clash[1], clash[0]));
}
