import { stringAt } from '../../data';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'CloudNativePG',
  accountMakers: [
    { kind: 'Cluster.postgresql.cnpg.io', makes: (data) => [`ServiceAccount ${stringAt(data, 'metadata', 'name')}`] },
  ],
});
