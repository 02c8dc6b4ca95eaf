import { isUnknown, mapAt } from '../../data';
import { writtenAt } from '../../model/as-typed';
import { defineMessages } from '../../model/message';
import { defineRule, editsTo, reportAt, type BuildReport, type Fix } from '../../model/rule';
import { quote } from '../../model/wording';
import { valueOf } from '../../provenance/written';
import type { Part } from '../../render/gitops/declared-build';
import type { UnparsableVariable } from '../../render/gitops/facts';
import { nodesIn } from '../../render/gitops/fields';
import { VALID_NAME } from '../../render/gitops/flux/variables';
import { renameKey, replaceText, set } from '../../syntax/edit';

const SUBSTITUTE = ['spec', 'postBuild', 'substitute'];

const say = defineMessages({
  notString:
    'The value of {name} must be a string, but YAML reads this as a {type}, so the API server refuses the Kustomization.',
  invalidName: `A variable's name takes only letters, digits and _, and no digit first. Flux stops at {name}: "var name is invalid".`,
  unparsable: 'Flux cannot parse {written}, so the whole Kustomization fails: "{reason}". {advice}',
});

export default defineRule({
  id: 'gitops/invalid-variable',
  severity: 'error',
  summary:
    'A variable of a Flux Kustomization has a name or a form that Flux refuses, or a value that is not a string.',
  explanation: `
A name takes letters, digits and \`_\`, and starts with no digit. One other name stops the whole build, even if nothing uses it.
This applies to every key of a ConfigMap or Secret in \`substituteFrom\` too. The API server takes only strings under
\`substitute\`, so a number or a boolean needs quotes.

Flux reads every \`\${\` in the objects of a Kustomization that has variables, and knows only some of the shell's forms. It stops
at \`\${A-x}\`, \`\${ARGS[@]}\`, \`\${a.b}\` and \`\${{ … }}\`. Write \`$\${\` to keep such text, or give the object the annotation
\`kustomize.toolkit.fluxcd.io/substitute: disabled\`.`,
  kinds: ['Kustomization.kustomize.toolkit.fluxcd.io'],
  reads: 'object',
  *check(object) {
    for (const [name, value] of Object.entries(mapAt(object.data, ...SUBSTITUTE) ?? {})) {
      if (typeof value !== 'number' && typeof value !== 'boolean') continue;
      const path = [...SUBSTITUTE, name];
      yield {
        path,
        ...say.notString({ name, type: typeof value }),
        tags: ['refused'],
        fixes: [
          { id: 'quote', title: 'Put it in quotes', edits: [set(path, writtenAt(object, path) ?? String(value))] },
        ],
      };
    }
  },
  checkBuild: {
    declaration: ({ declaredBuild }) => declaredBuild.parts.flatMap(invalidNames),
    unparsableVariable: (variable) => [unparsable(variable)],
  },
});

function unparsable({ from, reason, written, span }: UnparsableVariable): BuildReport {
  const insertion = (id: string, title: string, offset: number, text: string): Fix[] =>
    span
      ? [{ id, title, edits: [replaceText({ start: span.start + offset, end: span.start + offset }, text, from.path)] }]
      : [];
  const [beforeDash] = /^\$\{\w+(?=-)/.exec(written ?? '') ?? [];
  const advice = beforeDash
    ? 'Write :- for a default, or $${ to keep the text.'
    : 'Write $${ to keep the text, or annotate the object with kustomize.toolkit.fluxcd.io/substitute: disabled.';
  return reportAt(from, {
    span,
    ...say.unparsable({ written: written ?? 'a ${ in this value', reason, advice }),
    fixes: [
      ...(beforeDash ? insertion('default', 'Write the default with :-', beforeDash.length, ':') : []),
      ...insertion('escape', 'Escape it, to keep the text', 0, '$'),
    ],
  });
}

/** One such name stops the whole build, though nothing may use it. */
function invalidNames(part: Part): BuildReport[] {
  const { definitions = [] } = part.variables?.() ?? {};
  return [...definitions]
    .filter(([name]) => !VALID_NAME.test(name) && !isUnknown(name))
    .map(([name, written]) => {
      const isKey = written.path.at(-1) === name;
      const meant = name.replace(/\W/g, '_').replace(/^\d/, '_$&');
      const edits = [renameKey(written.path, meant), ...usesRenamed(part, name, meant)];
      return reportAt(written, {
        key: isKey,
        ...say.invalidName({ name: quote(name) }),
        fixes: isKey ? [{ id: 'rename', title: `Rename to ${meant}`, edits }] : [],
      });
    });
}

function usesRenamed({ unsubstituted = [] }: Part, name: string, meant: string): Fix['edits'] {
  const [old, renamed] = [`\${${name}}`, `\${${meant}}`];
  return unsubstituted
    .flatMap(({ fields }) => [...nodesIn(fields())])
    .flatMap(({ from, content }) =>
      typeof content === 'string' && content.includes(old) && valueOf(from) === content
        ? editsTo(from.object, set(from.path, content.split(old).join(renamed)))
        : [],
    );
}
