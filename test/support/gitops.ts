// Flux's and Argo CD's objects as text.
import { expect } from 'vitest';
import { stringify } from 'yaml';
import { withTrials } from '../../server/src/analysis/trials';
import { Workspace } from '../../server/src/analysis/workspace';
import { Inputs } from '../../server/src/analysis/inputs';
import { applyEdits } from '../../server/src/syntax/text';
import { fileUri } from '../../server/src/model/uris';
import { project } from './project';

export const URL = 'https://git.example/team/platform.git';
/** What makes a folder a repository whose remote is `URL`. */
export const REPOSITORY = { '.git/config': `[remote "origin"]\n\turl = git@git.example:team/platform.git\n` };
export const HOME = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };

const declared =
  (apiVersion, kind, home) =>
  (name, spec, namespace = home) =>
    stringify(
      { apiVersion, kind, metadata: { name, namespace }, spec },
      { lineWidth: 0, aliasDuplicateObjects: false },
    );

export const kustomization = (name, path, spec = {}) =>
  declared('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'flux-system')(name, { path, sourceRef: HOME, ...spec });
export const helmRelease = (name, chart, spec = {}) =>
  declared(
    'helm.toolkit.fluxcd.io/v2',
    'HelmRelease',
    'shop',
  )(name, { chart: { spec: typeof chart === 'string' ? { chart, sourceRef: HOME } : chart }, ...spec });
export const source = (kind, name, spec, namespace?) =>
  declared('source.toolkit.fluxcd.io/v1', kind, 'shop')(name, spec, namespace);
const versioned = (source) => (source?.chart ? { ...source, targetRevision: source.targetRevision ?? '*' } : source);
/** Argo CD wants a version for every chart, and a cluster in every destination. */
const complete = (spec) => {
  const { source, sources, destination } = spec ?? {};
  const server = destination?.name ? undefined : 'https://kubernetes.default.svc';
  return {
    ...spec,
    source: versioned(source),
    sources: sources?.map(versioned),
    destination: destination && { server, ...destination },
  };
};
export const application = (name, own, spec = {}) =>
  declared(
    'argoproj.io/v1alpha1',
    'Application',
    'argocd',
  )(name, complete({ source: own && { repoURL: URL, ...own }, destination: { namespace: 'shop' }, ...spec }));
export const applicationSet = (name, { template, ...spec }, namespace?) =>
  declared('argoproj.io/v1alpha1', 'ApplicationSet', 'argocd')(
    name,
    { ...spec, template: template && { ...template, spec: complete(template.spec) } },
    namespace,
  );

export const configMap = (name, data = {}, namespace = 'shop') =>
  stringify(
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, namespace: namespace || undefined }, data },
    { lineWidth: 0 },
  );

/** The findings of a repository, each with the text that it underlines, and the files as each fix leaves them. */
async function findingsIn(files, repository, isWanted, fixesOf) {
  const folder = project({ ...repository, ...files });
  const workspace = new Workspace({
    onRuleError: (error) => {
      throw error;
    },
  });
  await new Inputs([folder]).load(workspace, { show() {} });
  workspace.survey();
  workspace.renders.want(workspace.builds.all);
  await workspace.renders.update();
  const nameOf = (uri) => uri.slice(fileUri(folder).length + 1);
  const textOf = (uri) => workspace.files.get(uri).text;
  const shown = ({ uri, start, end }) => `${nameOf(uri)} ${textOf(uri).slice(start, end)}`;
  const after = (edits) =>
    Object.fromEntries(
      edits.map(({ uri }) => [
        nameOf(uri),
        applyEdits(
          textOf(uri),
          edits.filter((edit) => edit.uri === uri),
        ),
      ]),
    );
  const found = [];
  for (const uri of [...workspace.files.keys()].filter((each) => each.startsWith('file:')))
    for (const finding of workspace.findings(uri).filter(isWanted)) {
      const fixes = await fixesOf(workspace, uri, finding);
      found.push({
        file: nameOf(uri),
        rule: finding.rule.id,
        severity: finding.severity,
        message: finding.message,
        text: textOf(uri).slice(finding.start, finding.end),
        related: finding.related.map(shown),
        fixes: fixes.map(({ title }) => title),
        fixed: fixes.map(({ edits }) => edits && { ...files, ...after(edits) }),
      });
    }
  return found;
}

/** Those of the `gitops/` rules. Their fixes are not tried, so no tool is needed. */
export const gitopsFindings = (files, repository = REPOSITORY) =>
  findingsIn(
    files,
    repository,
    ({ rule }) => rule.id.startsWith('gitops/'),
    (_workspace, _uri, { fixes }) => fixes.map((fix) => ({ title: fix.title, edits: fix.edits() })),
  );

/** The same, for other rules that read declarations. */
export const findingsOfRules =
  (...ids) =>
  (files) =>
    findingsIn(
      files,
      REPOSITORY,
      ({ rule }) => ids.includes(rule.id),
      (_workspace, _uri, { fixes }) => fixes.map((fix) => ({ title: fix.title, edits: fix.edits() })),
    );

export const valuesFindings = findingsOfRules('helm/kubernetes-value', 'helm/known-chart', 'gitops/misplaced-field');

/** Those on the values of a HelmRelease whose chart is not downloaded. */
export const unfetchedFindings = (values, chart = 'web', version = '4.1.0') =>
  valuesFindings({
    'release.yaml': helmRelease(
      'web',
      { chart, version, sourceRef: { kind: 'HelmRepository', name: 'a' } },
      { values },
    ),
  });

/** All of them, with the fixes that pass their trial. */
export const triedFindings = (files) =>
  findingsIn(
    files,
    REPOSITORY,
    () => true,
    (workspace, uri, finding) => withTrials(workspace, { mayRender: true }, (trials) => trials.fixesOf(uri, finding)),
  );

/** The files have this one finding, and its first fix leaves none. Returns them with the fix. */
export async function expectCured(files, expected, findingsOf = gitopsFindings) {
  const found = await findingsOf(files);
  expect(found.map((finding) => ({ ...finding, fixed: undefined }))).toMatchObject([expected]);
  const [fixed] = found[0].fixed;
  expect(fixed, 'a fix').toBeDefined();
  expect(await findingsOf(fixed)).toEqual([]);
  return fixed;
}

export const saying = (words) => expect.stringContaining(words);
