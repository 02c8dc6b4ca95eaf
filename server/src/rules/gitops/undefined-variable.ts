import { distance } from 'fastest-levenshtein';
import { addToList } from '../../kubernetes/label-indexes';
import { defineMessages } from '../../model/message';
import { defineRule, reportAt, type BuildReport, type Fix } from '../../model/rule';
import { isNearMiss, nearMiss } from '../../near-miss';
import { valueOf, type Written } from '../../provenance/written';
import type { Substituting } from '../../render/gitops/facts';
import { writtenAt } from '../../render/gitops/fields';
import { usesIn, Variables, type Use } from '../../render/gitops/flux/variables';
import { renameKey, replaceText } from '../../syntax/edit';
import { forgottenVariables } from './shared/forgotten-variables';

const OUTCOME = 'Flux puts an empty string in its place, or in strict mode stops with "variable not set".';

const say = defineMessages({
  undefined: `Nothing defines {name} for the Kustomization {kustomization}. ${OUTCOME}{hint}`,
  unusedOverride: 'Nothing uses {key}, so {name} keeps its default. Did you mean {name}?',
  lacking: `This Kustomization does not define {name}, as the others that deploy the same files do. It is used {times}. ${OUTCOME}`,
  misspeltKey: `Nothing uses {key}, and nothing defines {name}, which is used {times}. ${OUTCOME} Did you mean {name}?`,
});

export default defineRule({
  id: 'gitops/undefined-variable',
  severity: 'warning',
  summary: 'Nothing defines a variable that Flux should substitute.',
  explanation: `
Flux puts an empty string in its place. With strict substitution, the default since kustomize-controller 1.9, the build fails. That
also happens to \`\${NAME}\` in a script or a dashboard: write \`$\${NAME}\`, or give the object the annotation
\`kustomize.toolkit.fluxcd.io/substitute: disabled\`. Nothing is reported if a ConfigMap or Secret of \`substituteFrom\` is not in the workspace.
A variable in a description of a CustomResourceDefinition is an info.

A key under \`substitute\` that nothing uses is reported if a variable of nearly that name falls back on its default.

A Kustomization with no variables at all leaves \`\${NAME}\` as it is. It gets one finding, if a variable is used in a field such as
a host or an image, or if another Kustomization has that variable. Where most of a cluster's Kustomizations do the same, or a
policy adds \`postBuild\`, the cluster gets one info.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    substitution: (substituting) => [...undefinedVariables(substituting), ...unusedOverrides(substituting)],
    declaration: ({ declaredBuild, all }) => forgottenVariables(all).get(declaredBuild) ?? [],
  },
});

function undefinedVariables({ declaration, objects, variables }: Substituting): BuildReport[] {
  if (variables.isOpen || !variables.isInUse) return [];
  const by = declaration.identity.name;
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
    if (key) return { ...atUse(all[0]!, by), shownAt: misspeltKey(key, all, variables) };
    // Each user of a shared component gives its own value, so the component is not at fault.
    if (all.length > 1 && defining.some(({ own }) => own.includes(name)) && variables.own.length > 0)
      return reportAt(writtenAt(declaration.fields, ['spec', 'postBuild', 'substitute']), {
        key: true,
        ...say.lacking({ name, times: `${all.length} times` }),
        related: all.map(({ from, span, whole }) => ({ ...from, span, message: whole })),
      });
    const meant = defining.length > 0 ? undefined : nearMiss(name, variables.values.keys());
    return all.map((use) => atUse(use, by, meant));
  });
}

/** A key under `substitute` that nothing uses, beside a variable of nearly its name that falls back on its default. */
function unusedOverrides({ objects, variables }: Substituting): BuildReport[] {
  const { own, everywhere } = variables;
  const uses = own.length > 0 ? objects.flatMap(usesIn) : [];
  const usesOf = (name: string | undefined): Use[] => uses.filter((use) => use.name === name);
  const unset = uses.filter(({ name }) => !variables.values.has(name)).map(({ name }) => name);
  return own.flatMap((key) => {
    const meant = usesOf(nearMiss(key, unset));
    if (usesOf(key).length > 0 || meant.length === 0 || !meant.every(({ hasDefault }) => hasDefault)) return [];
    // A patch may give the same keys to many Kustomizations.
    return everywhere?.countUses(key) ? [] : misspeltKey(key, meant, variables);
  });
}

function misspeltKey(key: string, uses: Use[], { definitions }: Variables): BuildReport {
  const [{ name }, written] = [uses[0]!, definitions.get(key)!];
  // A generator has `KEY=value`.
  const isKey = written.path.at(-1) === key;
  const isPair = String(valueOf(written)).startsWith(`${key}=`);
  const edit = isKey ? renameKey(written.path, name) : replaceText({ start: 0, end: key.length }, name, written.path);
  return reportAt(written, {
    key: isKey,
    ...(uses[0]!.hasDefault
      ? say.unusedOverride({ key, name })
      : say.misspeltKey({ key, name, times: uses.length > 1 ? `${uses.length} times` : 'once' })),
    related: uses.map(({ from, span, whole }) => ({ ...from, span, message: whole })),
    fixes: isKey || isPair ? [{ id: 'rename', title: `Rename to ${name}`, edits: [edit] }] : [],
  });
}

/** Flux's own definitions explain variables by example. To lose a word of that harms nothing. */
const isDescription = ({ object, path }: Written): boolean =>
  object.data.kind === 'CustomResourceDefinition' && path.at(-1) === 'description';

function atUse({ from, name, whole, span }: Use, by: string, meant?: string): BuildReport {
  const rewrite = (id: string, title: string, text: string): Fix[] =>
    span ? [{ id, title, edits: [replaceText(span, text, from.path)] }] : [];
  return reportAt(from, {
    span,
    severity: isDescription(from) ? 'info' : undefined,
    ...say.undefined({ name, kustomization: by, hint: meant ? ` Did you mean ${meant}?` : '' }),
    fixes: [
      ...(meant ? rewrite('respell', `Change to ${meant}`, whole.replace(name, meant)) : []),
      ...rewrite('escape', `Escape it, to keep ${whole}`, `$${whole}`),
    ],
  });
}
