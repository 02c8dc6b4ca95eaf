// A declaration's own fields that have slipped into its values, and values that have slipped out.
import { select, type ValueMap } from '../../../data';

/** By kind: for each field, a pattern that shows it to be the declaration's and no chart's. */
const SIGNS: Record<string, string[]> = {
  'HelmRelease.helm.toolkit.fluxcd.io': [
    'valuesFrom.*.kind',
    'postRenderers.*.kustomize',
    'dependsOn.*.name',
    'chartRef.kind',
    'chart.spec.sourceRef',
    'install.remediation',
    'upgrade.remediation',
    'driftDetection.mode',
  ],
  'Application.argoproj.io': ['syncPolicy.automated', 'syncPolicy.syncOptions', 'valueFiles.*', 'valuesObject.*'],
};

export function ownFieldsIn(values: ValueMap, kind: string): string[] {
  const signs = SIGNS[kind.replace('ApplicationSet', 'Application')] ?? [];
  return [...new Set(signs.filter((sign) => select(values, sign).length > 0).map((sign) => sign.split('.')[0]!))];
}

/** What charts read at the top of their values, and no HelmRelease has. */
export const USUAL_VALUES = new Set(
  `affinity config controllers defaultPodOptions env envFrom extraArgs extraEnv fullnameOverride global image ingress metrics
  nodeSelector persistence podAnnotations podSecurityContext rbac replicaCount replicas resources route securityContext service
  serviceAccount serviceMonitor tolerations`.split(/\s+/),
);
