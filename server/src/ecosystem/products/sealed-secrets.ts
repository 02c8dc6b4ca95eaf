import { mapAt } from '../../data';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'Sealed Secrets',
  secretMakers: [
    {
      kind: 'SealedSecret.bitnami.com',
      metadataAt: ['spec', 'template', 'metadata'],
      keys: (data) =>
        [mapAt(data, 'spec', 'encryptedData'), mapAt(data, 'spec', 'template', 'data')].flatMap((map) =>
          Object.keys(map ?? {}),
        ),
    },
  ],
  passiveKinds: /^SealedSecret\./,
});
