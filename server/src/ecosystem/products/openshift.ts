import { defineProduct } from '../product';

export default defineProduct({
  name: 'OpenShift',
  secretAnnotations: ['alpha', 'beta'].map((stage) => `service.${stage}.openshift.io/serving-cert-secret-name`),
  workloads: [{ kind: 'DeploymentConfig.apps.openshift.io', templateAt: ['spec', 'template'] }],
  passiveKinds: /^(Route|SecurityContextConstraints)\./,
  clusterDns: { labels: ['dns.operator.openshift.io/daemonset-dns'], namespaces: ['openshift-dns'], ports: [5353] },
});
