import { defineProduct } from '../product';

export default defineProduct({
  name: 'Vault',
  secretMakers: [
    {
      kind: 'VaultStaticSecret.secrets.hashicorp.com',
      nameAt: ['spec', 'destination', 'name'],
      metadataAt: ['spec', 'destination'],
    },
  ],
  injects: { containers: ['vault-agent'] },
});
