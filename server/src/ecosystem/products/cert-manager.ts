import { defineProduct } from '../product';

const CERTIFICATE = 'Certificate.cert-manager.io';

export default defineProduct({
  name: 'cert-manager',
  secretMakers: [{ kind: CERTIFICATE, nameAt: ['spec', 'secretName'], metadataAt: ['spec', 'secretTemplate'] }],
  issuingAnnotations: [
    ...['cert-manager.io', 'certmanager.k8s.io'].flatMap((group) => [`${group}/issuer`, `${group}/cluster-issuer`]),
    'kubernetes.io/tls-acme',
  ],
  passiveKinds: /\.cert-manager\.io$/,
  kindReferences: [
    { kind: CERTIFICATE, field: 'spec.issuerRef', group: 'cert-manager.io', usualKinds: ['Issuer', 'ClusterIssuer'] },
  ],
});
