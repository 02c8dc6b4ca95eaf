import { defineProduct } from '../product';

export default defineProduct({
  name: 'Helm',
  source: 'https://github.com/bitnami/charts/tree/main/template',
  // Most charts give these keys one meaning.
  nameFields: [
    ...['existingSecret', 'existingSecretName', 'envFromSecret'].map((key) => ({ at: [key], names: 'Secret' })),
    ...['existingConfigMap', 'existingConfigmap'].map((key) => ({ at: [key], names: 'ConfigMap' })),
    { at: ['existingClaim'], names: 'PersistentVolumeClaim' },
    { at: ['storageClass'], names: 'StorageClass', mayMake: true },
  ],
});
