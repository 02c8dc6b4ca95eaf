import { select } from '../../data';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'eksctl',
  accountMakers: [
    {
      kind: 'ClusterConfig.eksctl.io',
      makes: (data) => [
        ...select(data, 'iam.serviceAccounts.*.metadata.name').map(({ value }) => `ServiceAccount ${value}`),
        ...select(data, 'iam.serviceAccounts.*.metadata.namespace').map(({ value }) => `Namespace ${value}`),
      ],
    },
  ],
  configurationGroups: ['eksctl.io'],
});
