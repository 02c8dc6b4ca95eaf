import { startsWithPath, stringAt, type Path } from '../../data';
import { builtInDefinition } from '../../kubernetes/api/built-in';
import { refusedChanges } from '../../kubernetes/api/update/immutable';
import { mergeRefusals } from '../../kubernetes/api/update/leftovers';
import { applyOver, lastApplied } from '../../kubernetes/api/update/merge';
import { describe, type KubeObject } from '../../model/object';
import { defineRule, type Context, type Report } from '../../model/rule';
import { transitionRefusals } from '../../predictions/api/custom';
import { typeOf } from '../../predictions/api/type-of';
import { refusalsOf } from './shared/refusals';
import { changeReport, mergeReport, savedCopyReports, transitionReport, type Update } from './shared/update-reports';
import { counterpartsOf, isTrackedElsewhere } from '../../predictions/api/updates';
import { validating } from '../../predictions/api/validation';

export default defineRule({
  id: 'api/immutable-field',
  severity: 'error',
  summary: 'An edit cannot be applied over the object in the cluster.',
  explanation: `
This needs [cluster checks](cluster.md#updates). The file is merged into the live object as \`kubectl apply\` merges it.
The API server refuses the result if it changes a field that is immutable, such as a selector, a Job's template, most of
a StatefulSet or a Pod, \`roleRef\`, \`clusterIP\`, a class's parameters, or a field that a CRD guards with \`oldSelf\`.
The message says how to recreate the object.

A valid file can also give an invalid result, because apply keeps the live fields that it did not set itself: a probe
ends up with two handlers, or a variable with both \`value\` and \`valueFrom\`. Set the old field to \`null\`.

It is a warning when the file has no namespace, because it may be meant for another one.`,
  kinds: '*',
  reads: 'scope',
  isGeneral: true,
  *check(object, context) {
    const twins = counterpartsOf(object, context.scope);
    if (twins.length === 0 || isRecreated(object)) return;
    // A file that does not decode never gets as far.
    if ((['unknown-field', 'wrong-type'] as const).some((reason) => refusalsOf(object, context, reason).length > 0))
      return;
    const verdicts = twins.map((live) => reportsOver(live, object, context));
    if (verdicts.some((reports) => reports.length === 0)) return;
    const isCertain = twins[0]!.namespace === undefined || twins[0]!.namespace === object.namespace;
    for (const report of verdicts[0]!)
      yield { ...report, tags: ['refused'], severity: isCertain ? 'error' : 'warning' };
  },
});

/** Its tool deletes it and makes it again. */
function isRecreated({ origin, data }: KubeObject): boolean {
  const annotation = (key: string): string => stringAt(data, 'metadata', 'annotations', key) ?? '';
  const options = annotation('argocd.argoproj.io/sync-options');
  if (origin.delivery?.recreates || (origin.delivery?.release && annotation('helm.sh/hook'))) return true;
  if (annotation('kustomize.toolkit.fluxcd.io/force').toLowerCase() === 'enabled') return true;
  return (
    annotation('argocd.argoproj.io/hook') !== '' || (options.includes('Replace=true') && options.includes('Force=true'))
  );
}

const overlap = (a: Path, b: Path): boolean => startsWithPath(a, b) || startsWithPath(b, a);

function reportsOver(twin: KubeObject, object: KubeObject, context: Context): Report[] {
  const { scope, version } = context;
  const [file, live, definition] = [object.data, twin.data, builtInDefinition(...typeOf(object))];
  const last = lastApplied(live);
  const merged = applyOver(live, file, last, definition?.schema);
  const subject = `${describe(twin)} in ${twin.namespace ? `namespace ${twin.namespace} of ` : ''}${scope.cluster()?.context}`;
  const update: Update = { file, live, merged, definition, subject };
  const faults = (['missing-field', 'invalid-value'] as const).flatMap((reason) => refusalsOf(object, context, reason));

  const reports = definition
    ? refusedChanges(live, merged, definition, version).map((change) => changeReport(update, change))
    : transitionRefusals(object, merged, live, context).map((refusal) => transitionReport(update, refusal));
  if (definition && reports.length + faults.length === 0 && (last || !isTrackedElsewhere(twin))) {
    const options = validating(object, context);
    reports.push(...mergeRefusals(live, file, merged, definition, options).map((each) => mergeReport(update, each)));
  }
  return [...savedCopyReports(update), ...reports].filter(
    ({ path = [] }) => !faults.some((fault) => overlap(fault.path, path)),
  );
}
