import { FIVE_CRON_FIELDS } from '../constraint';
import { defineProduct } from '../product';

const SWITCHES =
  `Validate CreateNamespace PruneLast Replace Force ServerSideApply ApplyOutOfSyncOnly FailOnSharedResource
  RespectIgnoreDifferences SkipDryRunOnMissingResource Prune Delete ClientSideApplyMigration`.split(/\s+/);

export default defineProduct({
  name: 'Argo CD',
  source: 'https://argo-cd.readthedocs.io/en/stable/user-guide/sync-options/',
  annotations: [
    'sync-wave',
    'sync-options',
    'compare-options',
    'hook',
    'hook-delete-policy',
    'manifest-generate-paths',
  ].map((name) => `argocd.argoproj.io/${name}`),
  constraints: [
    {
      kinds: ['AppProject.argoproj.io'],
      at: ['spec.syncWindows.*.schedule'],
      form: FIVE_CRON_FIELDS,
      outcome: 'Argo CD cannot read the window',
    },
    {
      kinds: ['Application.argoproj.io', 'ApplicationSet.argoproj.io'],
      at: ['spec.syncPolicy.syncOptions.*', 'spec.template.spec.syncPolicy.syncOptions.*'],
      knownTexts: [
        ...SWITCHES.flatMap((name) => [`${name}=true`, `${name}=false`]),
        ...['foreground', 'background', 'orphan'].map((policy) => `PrunePropagationPolicy=${policy}`),
      ],
      outcome: 'Argo CD ignores it',
    },
  ],
  deployer: { charts: ['argo-cd'], objects: ['ConfigMap argocd-cm', 'ArgoCD'] },
  chartServices: [
    {
      chart: 'argo-cd',
      publisher: /argoproj/,
      name: 'argocd',
      services: [{ name: '*-server', ports: [80, 443], section: 'server' }],
    },
  ],
});
