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
  constraints: [
    {
      kinds: ['ScheduledBackup.postgresql.cnpg.io'],
      at: ['spec.schedule'],
      form: { pattern: /^(?!\s*(\S+\s+){4}\S+\s*$)/, name: 'six fields, of which the first is the second' },
      outcome: 'each field is read as the next smaller unit, and a daily backup runs every hour',
    },
  ],
});
