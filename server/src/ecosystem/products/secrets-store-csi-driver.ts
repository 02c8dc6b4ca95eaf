import { defineProduct } from '../product';

export default defineProduct({
  name: 'Secrets Store CSI Driver',
  mountedSecrets: ['SecretProviderClass.secrets-store.csi.x-k8s.io', 'SecretProviderClass'].map((kind) => ({
    kind,
    names: 'spec.secretObjects.*.secretName',
  })),
  passiveKinds: /^SecretProviderClass\./,
});
