import { stringAt } from '../../data';
import { FIVE_CRON_FIELDS } from '../constraint';
import { defineProduct } from '../product';

const KINDS = ['ReplicationSource', 'ReplicationDestination'];

export default defineProduct({
  name: 'VolSync',
  source: 'https://volsync.readthedocs.io/en/stable/usage/',
  nameFields: [
    { at: ['sourcePVC'], names: 'PersistentVolumeClaim', in: KINDS },
    { at: ['destinationPVC'], names: 'PersistentVolumeClaim', in: KINDS },
    ...['restic', 'kopia'].map((mover) => ({ at: [mover, 'repository'], names: 'Secret', in: KINDS })),
    { at: ['repository', 'repository'], names: 'Secret', in: ['KopiaMaintenance'] },
    { at: ['cacheStorageClassName'], names: 'StorageClass', in: KINDS },
  ],
  passiveKinds: /^(Replication(Source|Destination)|KopiaMaintenance)\.volsync\./,
  constraints: [
    {
      kinds: KINDS.map((kind) => `${kind}.volsync.backube`),
      at: ['spec.trigger.schedule'],
      form: FIVE_CRON_FIELDS,
      outcome: 'VolSync never runs it',
    },
  ],
  operands: [
    {
      kind: 'ReplicationDestination.volsync.backube',
      makes: (data) => [{ kind: 'PersistentVolumeClaim', name: `volsync-${stringAt(data, 'metadata', 'name')}-dest` }],
    },
  ],
});
