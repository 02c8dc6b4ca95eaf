// Which resources a `target` or `select` means.
import type { Identity } from '../../model/identity';
import type { TargetField } from './accumulation';
import { effectiveNamespace, type Resource } from './resource';
import { childOf, plain } from '../../provenance/traced';
import { setting, textOf, type Written } from '../../provenance/written';

const MOST_REPEATS = 4;
const FIELDS: TargetField[] = ['version', 'group', 'namespace', 'kind', 'name'];

const isCostly = (pattern: string): boolean =>
  /\)[*+{]/.test(pattern) || pattern.split('|').some((part) => part.split(/[*+{]/).length > MOST_REPEATS + 1);

/** Its patterns mean here what they mean in Go, and hold no variable. */
export const isUnderstood = (target: Written): boolean =>
  FIELDS.map((key) => textOf(target, key)).every(
    (pattern) => /^[\w.*+|()^:/-]*\$?$/.test(pattern) && !isCostly(pattern),
  );

/** A whole-text pattern. One that could take exponential time here is compared as plain text. */
function matcher(pattern: string): (text: string) => boolean {
  if (pattern === '') return () => true;
  try {
    const expression = isCostly(pattern) ? undefined : new RegExp(`^(?:${pattern})$`);
    return (text) => expression?.test(text) ?? text === pattern;
  } catch {
    return () => false;
  }
}

function meetsTerm(term: string, valueOf: (key: string) => string | undefined): boolean {
  const [, not, key = '', operator, operand = ''] = /^(!?) ?([^\s!=]+) ?(!=|==?|notin|in)?(.*)$/.exec(term) ?? [];
  const value = valueOf(key);
  if (operator === undefined) return (value === undefined) === (not === '!');
  const isListed = operand
    .replace(/[()\s]/g, '')
    .split(',')
    .some((listed) => listed === value);
  return isListed !== (operator === '!=' || operator === 'notin');
}

function meets(resource: Resource, field: 'labels' | 'annotations', selector: string): boolean {
  const terms = selector.replace(/\s+/g, ' ').match(/(?:\([^()]*\)|[^,()])+/g) ?? [];
  const valueOf = (key: string): string | undefined =>
    plain(childOf(resource.fields, 'metadata', field, key))?.toString();
  return terms.every((term) => meetsTerm(term.trim(), valueOf));
}

const firstAndLast = ({ earlier, identity }: Resource): Identity[] => [earlier[0]!, identity];

/** @param namesOf A patch's target knows a resource by its first and its present name only. */
export function selectedBy(
  target: Written,
  resources: readonly Resource[],
  namesOf = firstAndLast,
  ignored?: TargetField,
): Resource[] {
  const pattern = (key: string): ((text: string) => boolean) => matcher(key === ignored ? '' : textOf(target, key));
  const [isName, isNamespace] = [pattern('name'), pattern('namespace')];
  const [isGroup, isVersion, isKind] = [pattern('group'), pattern('version'), pattern('kind')];
  return resources.filter((resource) => {
    const { group, version, kind } = resource.identity;
    return (
      isKind(kind) &&
      isGroup(group) &&
      isVersion(version) &&
      namesOf(resource).some(({ name }) => isName(name)) &&
      namesOf(resource).some((identity) => isNamespace(effectiveNamespace(identity))) &&
      meets(resource, 'labels', textOf(target, 'labelSelector')) &&
      meets(resource, 'annotations', textOf(target, 'annotationSelector'))
    );
  });
}

export function alternativesTo(target: Written, resources: readonly Resource[]): Map<TargetField, string[]> {
  const valuesOf = (key: TargetField): string[] =>
    selectedBy(target, resources, firstAndLast, key).map(({ identity }) =>
      key === 'namespace' ? effectiveNamespace(identity) : identity[key],
    );
  return new Map(FIELDS.filter((key) => textOf(target, key)).map((key) => [key, [...new Set(valuesOf(key))]]));
}

/** Notes that a target names these resources. */
export function aimAt(target: Written, resources: readonly Resource[]): void {
  if (textOf(target, 'name')) for (const resource of resources) resource.aims.push(setting(target, 'name'));
}
