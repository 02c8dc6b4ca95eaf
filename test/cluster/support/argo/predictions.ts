// What Leadline expects Argo CD to deploy, in the form of the judge's verdicts.
import { join } from 'node:path';
import { Inputs } from '../../../../server/src/analysis/inputs';
import { Workspace } from '../../../../server/src/analysis/workspace';
import { fileUri } from '../../../../server/src/model/uris';
import { fromYaml } from '../differential';

/** These report a setting that is lost, and no failure. */
const HARMLESS = ['gitops/unmatched-override', 'gitops/ignored-values', 'helm/unread-value'];

/** Gives a function from the name of a declaration's file to its `failure`, why it is `unknown`, and its `applications`. */
export async function predictions(folder) {
  const workspace = new Workspace({
    onRuleError(error) {
      throw error;
    },
  });
  await new Inputs([folder]).load(workspace, { show() {} });
  workspace.survey();
  const builds = workspace.builds.all.filter(({ delivery }) => delivery?.declaredBy);
  workspace.renders.want(builds);
  await workspace.renders.update();

  return (file) => {
    const prediction = { applications: {} };
    for (const { id, title, namespace, sources } of builds.filter(
      ({ entry }) => entry === fileUri(join(folder, file)),
    )) {
      const { text, failure, faults, skipped, omission, unfilled, isPartial } = workspace.renders.latest(id).rendering;
      const fault = faults.find(
        ({ rule, report }) => (report.severity ?? rule.severity) !== 'info' && !HARMLESS.includes(rule.id),
      );
      // A directory's file that does not parse has its finding as it is written.
      const slip = sources.flatMap((uri) => workspace.findings(uri)).find(({ rule }) => rule.id === 'manifest/syntax');
      prediction.failure ??= fault?.report.message ?? failure ?? slip?.message;
      prediction.unknown ??= skipped ?? omission?.skipped ?? unfilled ?? (isPartial ? 'hidden values' : undefined);
      if (text === undefined) continue;
      const objects = fromYaml(text).flatMap((each) => (each?.kind ? (each.items ?? each) : []));
      prediction.applications[title.replace('Application ', '')] = { namespace, objects };
    }
    return prediction;
  };
}

/** Without the marks that Argo CD tracks objects by. Of two objects of one identity it applies the last. */
export function comparable(applications) {
  const entryOf = ({ metadata, ...rest }, home) => {
    const annotations = { ...metadata.annotations, 'argocd.argoproj.io/tracking-id': undefined };
    const namespace = /^(Cluster|CustomResource)/.test(rest.kind) ? undefined : (metadata.namespace ?? home);
    return [
      `${rest.kind} ${namespace}/${metadata.name}`,
      { ...rest, metadata: { ...metadata, namespace, annotations } },
    ];
  };
  return Object.fromEntries(
    Object.entries(applications).map(([name, { namespace, objects = [] }]) => [
      name,
      Object.fromEntries(objects.map((object) => entryOf(object, namespace))),
    ]),
  );
}
