import { hasUnknown, listAt, select, type Selected, type Value } from '../../data';
import { builtInDefinition } from '../../kubernetes/api/built-in';
import { APIS, isServed } from '../../kubernetes/api/served';
import type { Version } from '../../kubernetes/version';
import { defineMessages } from '../../model/message';
import { defineRule, type Report } from '../../model/rule';
import { insert, set } from '../../syntax/edit';
import { groupOf } from '../../predictions/api/own-apis';
import { listed, quote } from '../../model/wording';

const OWN_GROUPS = new Set(APIS.map(({ apiVersion }) => groupOf(apiVersion)));
const byVersion = new Map<Version, Map<string, string[]>>();

const say = defineMessages({
  wrongGroup:
    'The API group of {resources} is {group}, not {written}, so this rule grants nothing on them: requests get "Forbidden".',
  notPlural:
    'A role names a resource by its plural, in lower case, so {written} grants nothing: requests get "Forbidden". Did you mean {meant}?',
});

/** The groups that serve each built-in resource. */
function groupsIn(version: Version): Map<string, string[]> {
  let groups = byVersion.get(version);
  if (groups) return groups;
  byVersion.set(version, (groups = new Map<string, string[]>()));
  for (const { apiVersion, kind } of APIS.filter((api) => isServed(api, version))) {
    const plural = builtInDefinition(apiVersion, kind)?.plural;
    if (plural) groups.set(plural, [...(groups.get(plural) ?? []), groupOf(apiVersion)]);
  }
  return groups;
}

/** The group of a custom resource has a dot, and may have a resource of any name. */
const isKnownWhole = (group: string): boolean => OWN_GROUPS.has(group) || !/[.*]/.test(group);
const baseOf = (resource: Value): string => String(resource).split('/')[0]!;
const groupsOf = (rule: Value): string[] => listAt(rule, 'apiGroups').map((group) => String(group ?? ''));

/** Constrained impersonation asks for these under its own group, with verbs such as `impersonate:serviceaccount`. */
const impersonates = (rule: Value, resource: string): boolean =>
  ['serviceaccounts', 'nodes'].includes(resource) &&
  groupsOf(rule).includes('authentication.k8s.io') &&
  listAt(rule, 'verbs').some((verb) => verb === '*' || String(verb).startsWith('impersonate:'));

/** The resource that a kind's name, or a plural with capitals, stands for. */
function pluralOf(name: string, served: ReadonlyMap<string, string[]>): string | undefined {
  const lower = name.toLowerCase();
  return served.has(name)
    ? undefined
    : [lower, `${lower}s`, `${lower}es`, lower.replace(/y$/, 'ies')].find((plural) => served.has(plural));
}

function* notPlural(
  { path, value: rule }: Selected,
  served: ReadonlyMap<string, string[]>,
  isGranted: (resource: string) => boolean,
): Generator<Report> {
  for (const { path: steps, value } of select(rule, 'resources.*')) {
    const plural = pluralOf(baseOf(value), served);
    const meant = plural && plural + String(value).slice(baseOf(value).length);
    if (!meant || isGranted(meant)) continue;
    const slot = [...path, ...steps];
    yield {
      path: slot,
      ...say.notPlural({ written: quote(value), meant }),
      fixes: [{ id: `use:${meant}`, title: `Change to ${meant}`, edits: [set(slot, meant)] }],
    };
  }
}

export default defineRule({
  id: 'reference/rule-group',
  severity: 'warning',
  summary: 'A role names a resource under an API group that does not have it, or not by its plural.',
  explanation: `
The API server takes any names in a role. A rule whose group is wrong, such as \`deployments\` under \`""\` or \`extensions\`, grants
nothing, and requests are refused with \`Forbidden\`. Nothing is reported if the role also grants the resource under its real group.

It is an info where the rule does grant other resources, since the stray one is then often not needed.

A resource is named by its plural, in lower case. kubectl also takes \`pod\` and \`Pod\`, but in a role they match no request.`,
  kinds: ['Role', 'ClusterRole'],
  reads: 'object',
  *check({ data }, { version }) {
    const rules = select(data, 'rules.*');
    if (hasUnknown(rules.map(({ value }) => value))) return;
    const served = groupsIn(version);
    const grants = (rule: Value, resource: string): boolean =>
      groupsOf(rule).some((group) => group === '*' || served.get(resource)?.includes(group)) &&
      listAt(rule, 'resources').some((each) => each === '*' || baseOf(each) === resource);
    const isGranted = (resource: string): boolean =>
      rules.some(
        ({ value }) =>
          grants(value, baseOf(resource)) &&
          listAt(value, 'resources').some((each) => each === '*' || each === resource),
      );
    for (const { path, value: rule } of rules) {
      const groups = groupsOf(rule);
      if (groups.length === 0 || !groups.every(isKnownWhole)) continue;
      yield* notPlural({ path, value: rule }, served, isGranted);
      const resources = [...new Set(listAt(rule, 'resources').map(baseOf))];
      const lost = resources.filter(
        (each) => served.has(each) && !impersonates(rule, each) && !rules.some(({ value }) => grants(value, each)),
      );
      if (lost.length === 0) continue;
      const home = served.get(lost[0]!)![0]!;
      const fellows = lost.filter((each) => served.get(each)!.includes(home));
      const isIdle = lost.length === resources.length;
      const slot = [...path, 'apiGroups'];
      const fix =
        groups.length === 1 && fellows.length === resources.length
          ? { id: 'change-group', title: `Change the group to ${quote(home)}`, edits: [set([...slot, 0], home)] }
          : { id: 'add-group', title: `Add the group ${quote(home)}`, edits: [insert([...slot, groups.length], home)] };
      yield {
        path: [...slot, 0],
        severity: isIdle ? undefined : 'info',
        ...say.wrongGroup({ resources: listed(fellows), group: quote(home), written: groups.map(quote).join(' or ') }),
        fixes: fellows.length === lost.length ? [fix] : [],
      };
    }
  },
});
