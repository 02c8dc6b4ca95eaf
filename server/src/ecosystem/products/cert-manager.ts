import { GO_DURATION } from '../constraint';
import { defineProduct } from '../product';

export const ISSUER_GROUP = 'cert-manager.io';
export const ISSUER_ANNOTATIONS: Record<string, string> = {
  Issuer: `${ISSUER_GROUP}/issuer`,
  ClusterIssuer: `${ISSUER_GROUP}/cluster-issuer`,
};
export const CERTIFICATE = `Certificate.${ISSUER_GROUP}`;

const REFUSED = "cert-manager's webhook refuses the Certificate";

export default defineProduct({
  name: 'cert-manager',
  secretMakers: [{ kind: CERTIFICATE, nameAt: ['spec', 'secretName'], metadataAt: ['spec', 'secretTemplate'] }],
  issuingAnnotations: [
    ...[ISSUER_GROUP, 'certmanager.k8s.io'].flatMap((group) => [`${group}/issuer`, `${group}/cluster-issuer`]),
    'kubernetes.io/tls-acme',
  ],
  passiveKinds: /\.cert-manager\.io$/,
  kindReferences: [
    { kind: CERTIFICATE, field: 'spec.issuerRef', group: ISSUER_GROUP, usualKinds: ['Issuer', 'ClusterIssuer'] },
  ],
  nameFields: [
    { at: ['issuerRef'], names: 'Issuer' },
    ...Object.entries(ISSUER_ANNOTATIONS).map(([names, key]) => ({ at: [key], names })),
    { at: [`${ISSUER_GROUP}/inject-ca-from`], names: 'Certificate', form: 'path' },
    { at: ['privateKeySecretRef'], names: 'Secret', mayMake: true },
  ],
  writtenKinds: ['ClusterIssuer'],
  annotations: Object.values(ISSUER_ANNOTATIONS),
  constraints: [
    { kinds: [CERTIFICATE], at: ['spec.duration', 'spec.renewBefore'], form: GO_DURATION, outcome: REFUSED },
    { kinds: [CERTIFICATE], at: ['spec'], ordered: ['renewBefore', 'duration'], orEqual: false, outcome: REFUSED },
  ],
});
