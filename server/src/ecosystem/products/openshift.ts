import { defineProduct } from '../product';

export default defineProduct({
  name: 'OpenShift',
  secretAnnotations: ['alpha', 'beta'].map((stage) => `service.${stage}.openshift.io/serving-cert-secret-name`),
  workloads: [{ kind: 'DeploymentConfig.apps.openshift.io', templateAt: ['spec', 'template'] }],
  passiveKinds: /^(Route|SecurityContextConstraints)\./,
  clusterDns: { labels: ['dns.operator.openshift.io/daemonset-dns'], namespaces: ['openshift-dns'], ports: [5353] },
  legacyCoreKinds:
    /^(Template|Route|Project(Request)?|Build(Config)?|DeploymentConfig|ImageStream\w*|SecurityContextConstraints|OAuthClient|User|Group)$/,
  // It serves copies of the RBAC kinds beside its CRDs.
  builtInCopyDomains: ['openshift.io'],
  kubectlCommands: ['oc'],
});
