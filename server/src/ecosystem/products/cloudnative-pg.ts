import { stringAt } from '../../data';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'CloudNativePG',
  accountMakers: [
    { kind: 'Cluster.postgresql.cnpg.io', makes: (data) => [`ServiceAccount ${stringAt(data, 'metadata', 'name')}`] },
  ],
  nameFields: [
    { at: ['spec', 'cluster'], names: 'Cluster', in: ['Backup', 'ScheduledBackup', 'Pooler', 'Database'] },
    ...[['superuserSecret'], ['passwordSecret'], ['initdb', 'secret'], ['recovery', 'secret']].map((at) => ({
      at,
      names: 'Secret',
      in: ['Cluster'],
    })),
    { at: ['parameters', 'barmanObjectName'], names: 'ObjectStore' },
  ],
  operands: [
    {
      kind: 'Cluster.postgresql.cnpg.io',
      makes(data) {
        const name = stringAt(data, 'metadata', 'name');
        return [
          ...['rw', 'ro', 'r'].map((end) => ({ kind: 'Service', name: `${name}-${end}`, ports: [5432] })),
          ...['app', 'superuser', 'ca', 'server', 'replication'].map((end) => ({
            kind: 'Secret',
            name: `${name}-${end}`,
          })),
        ];
      },
    },
  ],
});
