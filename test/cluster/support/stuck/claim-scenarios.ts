// Claims that get stuck. See commands.test.ts for what a scenario holds.
import { HOST } from '../scheduling/generate';
import { mounting } from './scene';

const size = (storage) => ({ resources: { requests: { storage } } });
const earlier = ({ name: namespace }, name = 'data') => ({ claimRef: { namespace, name, uid: 'earlier' } });
const claimOf = async (scene, name = 'data') =>
  (await scene.list('PersistentVolumeClaim')).find(({ metadata }) => metadata.name === name);

/** The volume goes from under its claim, as when someone removes its finalizer. */
async function lose(scene, claim) {
  const volume = { apiVersion: 'v1', kind: 'PersistentVolume', metadata: { name: claim.spec.volumeName } };
  await scene.remove(volume);
  await scene.patch(volume, { metadata: { finalizers: null } });
  await scene.phase(claim, 'Lost');
}

async function otherClass(scene) {
  await scene.volume({ storageClassName: `${scene.name}-manual`, persistentVolumeReclaimPolicy: 'Delete' });
  await scene.claim({ volumeName: `${scene.name}-pv` });
}

async function releasedOfOtherClass(scene) {
  await scene.volume({ storageClassName: `${scene.name}-manual`, ...earlier(scene, 'old') });
  await scene.claim({ volumeName: `${scene.name}-pv` });
}

async function unnamedOtherClass(scene) {
  await scene.volume({ storageClassName: `${scene.name}-manual`, capacity: { storage: '5Gi' } });
  await scene.claim({}, `${scene.name}-pvc`);
}

async function retained(scene) {
  await scene.volume(earlier(scene));
  await scene.claim();
}

const BOTH_WAYS = ['offer-volume', 'claim-volume'];

export const CLAIM_SCENARIOS = {
  'other-class': { setUp: otherClass, offers: BOTH_WAYS, gets: 'pv' },
  'class-and-size': {
    async setUp(scene) {
      await scene.volume({ storageClassName: `${scene.name}-manual` });
      await scene.claim({ volumeName: `${scene.name}-pv`, accessModes: ['ReadWriteMany'], ...size('5Gi') });
    },
    offers: ['see-events', 'claim-volume', 'overstate-volume'],
    gets: 'pv',
  },
  'own-is-small': {
    async setUp(scene) {
      await scene.volume({ storageClassName: `${scene.name}-manual`, capacity: { storage: '9Gi' } }, 'large');
      await scene.volume();
      await scene.claim(size('5Gi'));
    },
    cause: /own-is-small-\d-pv".*asks for 5Gi/,
    offers: ['see-events', 'claim-volume', 'overstate-volume'],
    gets: 'pv',
  },
  'own-is-released': {
    async setUp(scene) {
      await scene.volume({ storageClassName: `${scene.name}-manual` }, 'free');
      await scene.volume(earlier(scene, 'old'));
      await scene.claim();
    },
    cause: /own-is-released-\d-pv".* is Released/,
    offers: ['offer-volume'],
    gets: 'pv',
  },
  block: {
    async setUp(scene) {
      await scene.volume({ volumeMode: 'Block' });
      await scene.claim();
    },
    offers: ['see-events', 'claim-volume'],
    gets: 'pv',
  },
  unlabelled: {
    async setUp(scene) {
      await scene.volume();
      await scene.claim({ selector: { matchLabels: { tier: scene.name } } });
    },
    offers: BOTH_WAYS,
    gets: 'pv',
  },
  'misspelt-volume': {
    async setUp(scene) {
      await scene.volume({}, 'uploads');
      await scene.claim({ volumeName: `${scene.name}-uplaods` });
    },
    offers: ['see-events', 'claim-volume'],
    gets: 'uploads',
  },
  'taken-volume': {
    async setUp(scene) {
      await scene.provisionedClass();
      await scene.volume();
      await scene.phase(await scene.claim({ volumeName: `${scene.name}-pv` }, 'first'), 'Bound');
      await scene.claim({ volumeName: `${scene.name}-pv` });
    },
    cause: /A volume binds to one claim/,
    offers: ['see-events', 'claim-any-volume'],
  },
  'dynamic-selector': {
    async setUp(scene) {
      await scene.provisionedClass();
      await scene.claim({ selector: { matchLabels: { tier: scene.name } } });
    },
    offers: ['see-events', 'claim-without-selector'],
  },
  'misspelt-class': {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.provisionedClass(`${scene.name}-standard`)]);
      await scene.claim({ storageClassName: `${scene.name}-standrad` });
      await scene.workload('Deployment', 1, mounting('data'));
      await scene.pods(0, 1);
    },
    offers: ['see-events', 'claim-class'],
  },
  ...Object.fromEntries(
    ['OrderedReady', 'Parallel'].map((podManagementPolicy) => [
      `template-class-${podManagementPolicy.toLowerCase()}`,
      {
        async setUp(scene) {
          await Promise.all([scene.node(), scene.provisionedClass(`${scene.name}-gp3`)]);
          await scene.workload(
            'StatefulSet',
            3,
            {},
            { podManagementPolicy, ...scene.template({ storageClassName: `${scene.name}-gp-3` }) },
          );
          await scene.pods(0, podManagementPolicy === 'Parallel' ? 3 : 1);
        },
        cause: /the claim template "data" of the StatefulSet "web"/,
        offers: ['see-events', 'claim-class'],
      },
    ]),
  ),
  'template-beside-members': {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.provisionedClass(`${scene.name}-gp3`)]);
      await scene.phase(await scene.claim({ storageClassName: `${scene.name}-gp3` }, 'data-web-0'), 'Bound');
      await scene.workload(
        'StatefulSet',
        2,
        {},
        {
          persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Delete', whenScaled: 'Delete' },
          ...scene.template({ storageClassName: `${scene.name}-gp-3` }),
        },
      );
      await scene.pods(1, 1);
    },
    offers: ['see-events', 'claim-class'],
  },
  'template-mended': {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.provisionedClass(`${scene.name}-gp3`)]);
      await scene.claim({ storageClassName: `${scene.name}-gp-3` }, 'data-web-0');
      await scene.workload('StatefulSet', 1, {}, scene.template({ storageClassName: `${scene.name}-gp3` }));
      await scene.pods(0, 1);
    },
    offers: ['see-events', 'claim-afresh'],
  },
  'template-too-large': {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.volume()]);
      await scene.workload('StatefulSet', 1, {}, scene.template(size('5Gi')));
      await scene.pods(0, 1);
    },
    offers: ['see-events', 'claim-volume', 'overstate-volume'],
    gets: 'pv',
  },
  retained: { setUp: retained, cause: /data of the earlier claim/, offers: ['offer-volume'], gets: 'pv' },
  ...Object.fromEntries(
    ['Deployment', 'StatefulSet'].map((kind) => [
      `rebound-${kind.toLowerCase()}`,
      {
        async setUp(scene) {
          const name = kind === 'Deployment' ? 'data' : 'data-web-0';
          await Promise.all([scene.node(), scene.volume(earlier(scene, name))]);
          // Volumes are told apart by their age, in whole seconds.
          await new Promise((resolve) => setTimeout(resolve, 1100));
          await scene.provisionedClass();
          if (kind === 'Deployment') await scene.claim();
          await scene.workload(kind, 1, ...(kind === 'Deployment' ? [mounting(name)] : [{}, scene.template()]));
          await scene.pods(1);
        },
        offers: ['see-events', 'claim-volume'],
        gets: 'pv',
      },
    ]),
  ),
  'lost-in-use': {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.provisionedClass()]);
      await scene.claim();
      await scene.workload('Deployment', 2, mounting('data'));
      await scene.pods(2);
      await lose(scene, await claimOf(scene));
    },
    offers: ['see-events', 'claim-afresh'],
  },
  'lost-member': {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.provisionedClass()]);
      await scene.workload('StatefulSet', 2, {}, scene.template());
      await scene.pods(2);
      await lose(scene, await claimOf(scene, 'data-web-0'));
    },
    offers: ['see-events', 'claim-afresh'],
  },
  misbound: {
    async setUp(scene) {
      const volume = await scene.volume();
      const claim = await scene.claim();
      await scene.phase(claim, 'Bound');
      await scene.patch(volume, { spec: earlier(scene) });
      await scene.phase(claim, 'Lost');
    },
    offers: ['return-volume'],
    gets: 'pv',
  },
  'first-member-cordoned': {
    async setUp(scene) {
      const nodes = await Promise.all(['a', 'b', 'c'].map((letter) => scene.node(letter)));
      await scene.node('other-drain', { unschedulable: true });
      for (const [ordinal, { metadata }] of nodes.entries()) {
        const matchExpressions = [{ key: HOST, operator: 'In', values: [metadata.name] }];
        const claimRef = { namespace: scene.name, name: `data-web-${ordinal}` };
        await scene.volume(
          { claimRef, nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions }] } } },
          ordinal,
        );
      }
      const persistentVolumeClaimRetentionPolicy = { whenScaled: 'Delete' };
      await scene.workload('StatefulSet', 3, {}, { persistentVolumeClaimRetentionPolicy, ...scene.template() });
      await scene.pods(3);
      await scene.patch(nodes[0], { spec: { unschedulable: true } });
      await scene.removePod('web-0');
      await scene.pods(2, 1);
    },
    offers: ['uncordon'],
    cordoned: ['other-drain'],
  },
  ...Object.fromEntries(
    ['get', 'describe', 'manifests'].flatMap((pasted) =>
      Object.entries({
        class: [unnamedOtherClass, BOTH_WAYS],
        named: [otherClass, BOTH_WAYS],
        released: [releasedOfOtherClass, undefined],
        retained: [retained, ['offer-volume']],
      }).map(([fault, [setUp, offers]]) => [
        `${pasted}-${fault}`,
        // A claimRef that names the claim binds it whatever the classes are, but it needs the claim's namespace.
        { setUp, pasted, offers: offers ?? (pasted === 'get' ? BOTH_WAYS : ['offer-volume']), gets: 'pv' },
      ]),
    ),
  ),
};
