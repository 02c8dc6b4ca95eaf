import { distance } from 'fastest-levenshtein';
import { addToList } from '../../../kubernetes/label-indexes';
import type { SourceFault } from '../../../model/build';
import type { Fix } from '../../../model/rule';
import undefinedVariable from '../../../rules/gitops/undefined-variable';
import { isNearMiss, nearMiss } from '../../../near-miss';
import { renameKey, replaceText } from '../../../syntax/edit';
import { valueOf } from '../../../provenance/written';
import type { Deployed } from '../deployed';
import type { Followed } from '../declared-build';
import { faultAt } from '../fields';
import { usesIn, type AllVariables, type Use, type Variables } from './variables';

const OUTCOME = 'Flux puts an empty string in its place, or in strict mode stops with "variable not set".';

/** @param objects Before substitution. */
export function undefinedVariables(objects: readonly Deployed[], variables: Variables, by: string): SourceFault[] {
  if (variables.isOpen || !variables.isInUse) return [];
  const uses = objects.flatMap(usesIn);
  const byName = new Map<string, Use[]>();
  for (const use of uses) if (!use.hasDefault && !variables.values.has(use.name)) addToList(byName, use.name, use);
  return [...byName].flatMap(([name, all]) => {
    const slipAmong = (keys: string[]): string | undefined =>
      keys.find((key) => (distance(key, name) === 1 || isNearMiss(key, name)) && !uses.some((use) => use.name === key));
    // Of two spellings, the one that is written once is the slip.
    const own = all.length > 1 ? slipAmong(variables.own) : undefined;
    if (own) return misspeltKey(own, all, variables);
    const { everywhere } = variables;
    const defining = all
      .flatMap(({ from }) => everywhere?.deploying(from.object.origin.uri) ?? [])
      .filter(({ values }) => values.has(name));
    // If the same file works in another cluster, the slip is in this one's definitions.
    const isRight = defining.length > 0 || (everywhere?.countUses(name) ?? 0) > 1;
    const isStray = (key: string): boolean =>
      everywhere?.countUses(key) === 0 && !defining.some(({ values }) => values.has(key));
    const key = isRight ? slipAmong([...variables.values.keys()].filter(isStray)) : undefined;
    if (key) return { ...faultOf(all[0]!, by), shownAt: misspeltKey(key, all, variables) };
    const meant = defining.length > 0 ? undefined : nearMiss(name, variables.values.keys());
    return all.map((use) => faultOf(use, by, meant));
  });
}

/** Lets the variables of each Kustomization see those of the others. */
export function compareVariables(all: readonly Followed[]): void {
  const parts = all.flatMap(({ declaredBuild }) => declaredBuild.parts);
  let uses: Use[] | undefined;
  const placeKey = ({ from: { object, path }, span }: Use): string =>
    [object.origin.uri, object.piece.offset, ...path, span?.start].join(' ');
  const everywhere: AllVariables = {
    deploying: (uri) => parts.flatMap((part) => (part.variables && part.sources.includes(uri) ? part.variables() : [])),
    countUses(name) {
      uses ??= parts.flatMap(({ unsubstituted = [] }) => unsubstituted.flatMap(usesIn));
      return new Set(uses.filter((use) => use.name === name).map(placeKey)).size;
    },
  };
  for (const { variables } of parts) if (variables) variables().everywhere = everywhere;
}

function misspeltKey(key: string, uses: Use[], { definitions }: Variables): SourceFault {
  const [{ name }, written] = [uses[0]!, definitions.get(key)!];
  // A generator has `KEY=value`.
  const isKey = written.path.at(-1) === key;
  const isPair = String(valueOf(written)).startsWith(`${key}=`);
  const edit = isKey ? renameKey(written.path, name) : replaceText({ start: 0, end: key.length }, name, written.path);
  return faultAt(undefinedVariable, written, {
    key: isKey,
    message: `Nothing uses ${key}, and nothing defines ${name}, which is used ${uses.length > 1 ? `${uses.length} times` : 'once'}. ${OUTCOME} Did you mean ${name}?`,
    related: uses.map(({ from, span, whole }) => ({ ...from, span, message: whole })),
    fixes: isKey || isPair ? [{ title: `Rename to ${name}`, edits: [edit] }] : [],
  });
}

function faultOf({ from, name, whole, span }: Use, by: string, meant?: string): SourceFault {
  const rewrite = (title: string, text: string): Fix[] =>
    span ? [{ title, edits: [replaceText(span, text, from.path)] }] : [];
  return faultAt(undefinedVariable, from, {
    span,
    message: `Nothing defines ${name} for ${by}. ${OUTCOME}${meant ? ` Did you mean ${meant}?` : ''}`,
    fixes: [
      ...(meant ? rewrite(`Change to ${meant}`, whole.replace(name, meant)) : []),
      ...rewrite(`Escape it, to keep ${whole}`, `$${whole}`),
    ],
  });
}
