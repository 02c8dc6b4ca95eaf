import { select, stringAt } from '../../data';
import { defineProduct } from '../product';

const LOGIN_KEYS = 'username user password dbname host port pgpass uri jdbc-uri fqdn-uri fqdn-jdbc-uri'.split(' ');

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
  passiveKinds: /^(Backup|ScheduledBackup|Database)\.postgresql\.cnpg\./,
  operands: [
    {
      kind: 'Cluster.postgresql.cnpg.io',
      hasAllServices: true,
      makes(data) {
        const name = stringAt(data, 'metadata', 'name');
        // A Secret that the user brings may have the usual name.
        const bringsSecret = select(data, 'spec.bootstrap.*.secret').length > 0;
        return [
          ...['rw', 'ro', 'r'].map((end) => ({
            kind: 'Service',
            name: `${name}-${end}`,
            ports: [5432],
            ending: end === 'rw' ? '-rw' : undefined,
          })),
          ...['app', 'superuser', 'ca', 'server', 'replication'].map((end) => ({
            kind: 'Secret',
            name: `${name}-${end}`,
            keys: end === 'app' && !bringsSecret ? LOGIN_KEYS : undefined,
          })),
        ];
      },
    },
    {
      kind: 'Pooler.postgresql.cnpg.io',
      hasAllServices: true,
      makes: (data) => [{ kind: 'Service', name: stringAt(data, 'metadata', 'name') ?? '' }],
    },
  ],
  constraints: [
    {
      kinds: ['ScheduledBackup.postgresql.cnpg.io'],
      at: ['spec.schedule'],
      form: {
        pattern: /^(?!\s*(\S+\s+){4}\S+\s*$)/,
        name: 'six fields, of which the first is the second',
        // Two zeros and an hour are a daily time that lacks its last field. Read as crontab reads them, it would be monthly.
        meant: (text) => (/^\s*0+\s+0+\s+\d+\s/.test(text) ? `${text.trim()} *` : `0 ${text.trim()}`),
      },
      outcome: 'each field is read as the next smaller unit, and a daily backup runs every hour',
    },
  ],
});
