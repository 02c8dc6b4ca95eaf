import { defineMessages } from '../../model/message';
import { defineRule, reportAt, type Fix } from '../../model/rule';
import { quote } from '../../model/wording';
import type { ApplicationRefusal } from '../../render/gitops/argo/refusals';
import { set } from '../../syntax/edit';

const say = defineMessages({
  noRepository: 'This source has no repoURL, so Argo CD syncs nothing.',
  noPath:
    'This source has neither a path nor a chart, so Argo CD syncs nothing. The path "." is the top of the repository.',
  noChartVersion: 'A chart needs its version in targetRevision, or Argo CD syncs nothing.',
  noCluster: 'The destination has neither a server nor a name, so Argo CD syncs nothing.',
  serverAndName:
    'Argo CD syncs nothing: "application destination can\'t have both name and server defined". Remove one.',
  badRef: 'A ref takes only letters, digits, "_" and "-", so Argo CD syncs nothing.',
  refTwice: 'Argo CD syncs nothing: "multiple sources had the same `ref` key". Rename one.',
  severalTypes: 'This source has {detail}, so Argo CD syncs nothing: "multiple application sources defined". Keep one.',
  notFolder: 'This is a file, and Argo CD takes only a folder. Name its folder, and the file in directory.include.',
  noChart: 'This makes Argo CD run helm, which fails because the folder has no Chart.yaml.',
  noKustomization: 'This makes Argo CD run kustomize, which fails because the folder has no kustomization.yaml.',
  badOverride: '{detail} in this folder is not a YAML map, so Argo CD syncs nothing.',
  helmVersion:
    'Argo CD takes only "v3" as the version of Helm, so it syncs nothing. The chart\'s version goes in targetRevision.',
  releaseName:
    'Helm refuses the release name {detail}, so Argo CD syncs nothing. Set a releaseName of at most 53 lower-case letters, digits, "-" and ".".',
  kubeVersion: 'This is not a version such as "1.34", so Argo CD syncs nothing.',
  valuesNoMap: 'These values are not a YAML map, so helm fails and Argo CD syncs nothing.',
  openList: 'To helm a value that starts with a brace is a list. This one is not closed, so Argo CD syncs nothing.',
  badImage: 'This names an image but no new name, tag or digest, so Argo CD syncs nothing: "invalid format of image".',
  badCount: 'This is not a whole number, so Argo CD syncs nothing.',
  labelTwice:
    'The kustomization has the label {detail} already, so Argo CD syncs nothing. Set forceCommonLabels to replace it.',
  annotationTwice:
    'The kustomization has the annotation {detail} already, so Argo CD syncs nothing. Set forceCommonAnnotations to replace it.',
  templatesWithSelector: 'This works only with labelWithoutSelector, so Argo CD syncs nothing.',
  noKind:
    '{detail} in this folder has a document with no kind, so Argo CD syncs nothing: "Object \'Kind\' is missing". Remove the document, or list the file in directory.exclude.',
});

/** The setting beside the field, or beside its map, that cures it. */
const SWITCHES: Partial<Record<ApplicationRefusal['cause'], [key: string, depth: number]>> = {
  labelTwice: ['forceCommonLabels', 2],
  annotationTwice: ['forceCommonAnnotations', 2],
  templatesWithSelector: ['labelWithoutSelector', 1],
};

export default defineRule({
  id: 'gitops/invalid-application',
  severity: 'error',
  summary: "Argo CD stops at a setting of an Application's source or destination.",
  explanation: `
The API server takes the Application, but it gets an error condition and nothing is synced. A source has at most one of \`helm\`,
\`kustomize\` and \`directory\`, which must fit its folder. An empty one does not count. The settings of a \`.argocd-source.yaml\`
in the folder count as the source's own.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *applicationRefusal(refusal) {
      const { cause, field, detail = '' } = refusal;
      yield reportAt(field.from, {
        ...say[cause]({ detail: cause === 'severalTypes' ? detail : quote(detail) }),
        key: field.content instanceof Map,
        // A plugin may claim the folder without being named.
        severity: cause === 'noKind' ? 'warning' : undefined,
        fixes: switchingOn(refusal),
      });
    },
  },
});

function switchingOn({ cause, field }: ApplicationRefusal): Fix[] {
  const [key, depth = 0] = SWITCHES[cause] ?? [];
  const section = field.from.path.slice(0, -depth);
  if (!key || section.at(-1) !== 'kustomize') return [];
  return [{ id: 'switch-on', title: `Add ${key}: true`, edits: [set([...section, key], true)] }];
}
