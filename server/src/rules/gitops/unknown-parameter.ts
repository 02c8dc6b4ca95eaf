import { defineMessages } from '../../model/message';
import { defineRule, reportAt, type BuildReport } from '../../model/rule';
import { listed } from '../../model/wording';
import { childOf } from '../../provenance/traced';
import type { Filling, Unfilled } from '../../render/gitops/argo/placeholders';
import { namesIn } from '../../render/gitops/argo/templates';
import { renameKey, replaceText } from '../../syntax/edit';
import { relatedTo } from './shared/related';

const say = defineMessages({
  unknown: 'No generator fills in {placeholder}, so {effect}. {hint}',
  wrongForm: '{placeholder} is not how a parameter is written {withOrWithout} goTemplate, so {effect}. {hint}',
  notInElement: 'This gives no {name} for {placeholder}, so {effect}.',
});

export default defineRule({
  id: 'gitops/unknown-parameter',
  severity: 'warning',
  summary: "A placeholder in an ApplicationSet's template is not one of its generator's parameters.",
  explanation: `
With \`goTemplate: true\` a parameter is written \`{{ .name }}\`, and one that is missing becomes \`<no value>\`, or an error with
\`missingkey=error\`. Without it a parameter is written \`{{ name }}\`, and anything else stays as it is written.

Where a generator asks a cluster or a service, or where braces may be meant for a chart, only a likely typo is reported.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    generatedApplication: (generated) =>
      generated.unfilled.map((each) => (each.isOfOthers ? inElement : inTemplate)(each, generated)),
  },
});

function inTemplate(unfilled: Unfilled, filling: Filling): BuildReport {
  const { from, whole, span, name, meant, isWellFormed } = unfilled;
  const { parameters, isGoTemplate } = filling;
  const dot = isGoTemplate ? '.' : '';
  const hint = meant
    ? `Did you mean ${dot}${meant}?`
    : `The parameters are ${listed(namesIn(parameters), 8) || 'none'}.`;
  const args = { placeholder: whole, effect: effectOf(unfilled, filling), hint };
  return reportAt(from, {
    span,
    ...(isWellFormed || meant !== name
      ? say.unknown(args)
      : say.wrongForm({ ...args, withOrWithout: isGoTemplate ? 'with' : 'without' })),
    fixes:
      meant && span
        ? [{ id: 'respell', title: `Change to ${dot}${meant}`, edits: [replaceText(span, dot + meant, from.path)] }]
        : [],
  });
}

/** The generator's other sets have the parameter, so this one is at fault and not the template. */
function inElement(unfilled: Unfilled, filling: Filling): BuildReport {
  const { from, whole, span, name, meant: misspelt } = unfilled;
  const steps = misspelt && (filling.isGoTemplate ? misspelt.split('.') : [misspelt]);
  const key = steps ? childOf(filling.parameters, ...steps)?.from : undefined;
  const meant = name.split('.').at(-1)!;
  return reportAt(key ?? filling.parameters.from, {
    key: key !== undefined,
    ...say.notInElement({ name, placeholder: whole, effect: effectOf(unfilled, filling) }),
    related: [{ ...relatedTo(from, 'It is used here'), span }],
    fixes: key ? [{ id: 'respell', title: `Change to ${meant}`, edits: [renameKey(key.path, meant)] }] : [],
  });
}

function effectOf({ term, isOfOtherForm }: Unfilled, { isGoTemplate, isStrict }: Filling): string {
  if (!isGoTemplate) return 'it stays as it is written';
  if (isOfOtherForm) return 'a whole map is printed here';
  if (!term.startsWith('.')) return 'the template does not parse: "function not defined"';
  return isStrict ? 'the ApplicationSet fails: "map has no entry for key"' : 'it becomes "<no value>"';
}
