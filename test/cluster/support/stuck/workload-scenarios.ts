// Workloads that get stuck. See commands.test.ts for what a scenario holds.
import { HOST } from '../scheduling/generate';
import { asking, eventually } from './scene';

const CONTROL_PLANE = { key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' };
const APART = {
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { topologyKey: HOST, labelSelector: { matchLabels: { app: 'web' } } },
      ],
    },
  },
};

const forKinds = (prefix, kinds, scenario) =>
  Object.fromEntries(kinds.map((kind) => [`${prefix}-${kind.toLowerCase()}`, scenario(kind)]));
const limitRange = (scene, limit) => scene.inNamespace('LimitRange', 'team', { limits: [limit] });
const retemplate = (scene, workload, spec) => scene.patch(workload, { spec: { template: { spec } } });

/** Until the controller has failed so often that it waits before it tries again. */
const refused = (scene) =>
  eventually(`${scene.name}: refusals`, async () =>
    (await scene.list('Event')).some(({ reason, count }) => reason === 'FailedCreate' && count > 5),
  );

export const WORKLOAD_SCENARIOS = {
  ...forKinds('large', ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'Job', 'Pod'], (kind) => ({
    async setUp(scene) {
      await scene.node();
      await (kind === 'Pod' ? scene.pod(asking('6')) : scene.workload(kind, 1, asking('6')));
      await scene.pods(0, 1);
    },
    offers: [...(['Job', 'Pod'].includes(kind) ? ['see-events'] : []), 'request-less'],
  })),
  'large-on-delete': {
    async setUp(scene) {
      await scene.node();
      await scene.workload('DaemonSet', 1, asking('6'), { updateStrategy: { type: 'OnDelete' } });
      await scene.pods(0, 1);
    },
    offers: ['request-less'],
  },
  'beside-control-plane': {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.node('control', { cpu: '8', taints: [CONTROL_PLANE] })]);
      await scene.workload('Deployment', 1, asking('6'));
      await scene.pods(0, 1);
    },
    offers: ['request-less', 'tolerate-control-plane'],
  },
  crowded: {
    async setUp(scene) {
      await scene.node();
      await scene.workload('Deployment', 3, asking('2'));
      await scene.pods(2, 1);
    },
    offers: ['see-events', 'request-less', 'fewer-replicas'],
  },
  'last-member': {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.provisionedClass()]);
      const persistentVolumeClaimRetentionPolicy = { whenScaled: 'Delete' };
      await scene.workload('StatefulSet', 3, asking('2'), {
        persistentVolumeClaimRetentionPolicy,
        ...scene.template(),
      });
      await scene.pods(2, 1);
    },
    offers: ['see-events', 'fewer-replicas'],
  },
  'first-member': {
    async setUp(scene) {
      await scene.node('a', { cpu: '6' });
      await scene.workload('StatefulSet', 3, asking('2'), { updateStrategy: { type: 'RollingUpdate' } });
      await scene.pods(3);
      const [node] = (await scene.list('Node')).filter(({ metadata }) => metadata.labels.pool === scene.name);
      await scene.api.status(node, { allocatable: { cpu: '5' } });
      await scene.removePod('web-0');
      await scene.pods(2, 1);
    },
    offers: ['see-events', 'request-less'],
  },
  'mended-member': {
    async setUp(scene) {
      await scene.node();
      const set = await scene.workload('StatefulSet', 2, asking('6'));
      await scene.pods(0, 1);
      await retemplate(scene, set, asking('1'));
    },
    offers: ['replace-pending'],
  },
  tainted: {
    async setUp(scene) {
      await scene.node('a', { taints: [{ key: 'team', value: 'shop', effect: 'NoSchedule' }] });
      await scene.workload('Deployment', 2);
      await scene.pods(0, 2);
    },
    offers: ['tolerate'],
  },
  'label-value': {
    async setUp(scene) {
      await scene.node('a', { labels: { disk: 'ssd' } });
      await scene.workload('StatefulSet', 2, { nodeSelector: { disk: 'sdd' } }, { podManagementPolicy: 'Parallel' });
      await scene.pods(0, 2);
    },
    offers: ['change-label-value'],
  },
  'affinity-value': {
    async setUp(scene) {
      await scene.node('a', { labels: { tier: 'gold' } });
      const nodeSelectorTerms = [{ matchExpressions: [{ key: 'tier', operator: 'In', values: ['glod'] }] }];
      const nodeAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } };
      await scene.workload('Deployment', 1, { affinity: { nodeAffinity } });
      await scene.pods(0, 1);
    },
    offers: ['change-label-value'],
  },
  'label-key': {
    async setUp(scene) {
      await scene.node('a', { labels: { 'example.com/storage': 'ssd' } });
      await scene.workload('Deployment', 1, { nodeSelector: { 'example.com/storgae': 'ssd' } });
      await scene.pods(0, 1);
    },
    offers: ['respell-label'],
  },
  apart: {
    async setUp(scene) {
      await scene.node();
      await scene.workload('Deployment', 2, APART);
      await scene.pods(1, 1);
    },
    offers: ['see-events', 'prefer-affinity', 'fewer-replicas'],
  },
  'apart-on-three': {
    async setUp(scene) {
      await Promise.all(['a', 'b', 'c'].map((letter) => scene.node(letter)));
      await scene.workload('Deployment', 4, APART);
      await scene.pods(3, 1);
    },
    offers: ['see-events', 'prefer-affinity', 'fewer-replicas'],
  },
  // No node holds all the new pods, so the scheduler must be woken more than once.
  'apart-and-tight': {
    async setUp(scene) {
      await Promise.all(['a', 'b', 'c'].map((letter) => scene.node(letter)));
      await scene.workload('Deployment', 5, { ...APART, ...asking('2') });
      await scene.pods(3, 2);
    },
    offers: ['see-events', 'prefer-affinity', 'fewer-replicas'],
  },
  'apart-replicaset': {
    async setUp(scene) {
      await scene.node();
      await scene.workload('ReplicaSet', 2, APART);
      await scene.pods(1, 1);
    },
    offers: ['see-events', 'fewer-replicas'],
  },
  'label-and-size': {
    async setUp(scene) {
      await Promise.all([
        scene.node('a', { labels: { medium: 'hdd' } }),
        scene.node('b', { labels: { medium: 'ssd' } }),
      ]);
      await scene.workload('Deployment', 2, { nodeSelector: { medium: 'sdd' }, ...asking('9') });
      await scene.pods(0, 2);
    },
    cause: /Nearest: \S+ \(medium=ssd\)/,
    title: /^Change to "ssd" and request 1120m cpu instead of 9/,
    offers: ['change-label-value', 'change-label-value'],
  },
  'far-too-large': {
    async setUp(scene) {
      await scene.node();
      await scene.workload('StatefulSet', 2, asking('40'));
      await scene.pods(0, 1);
    },
    title: /^Request 1250m cpu instead of 40/,
    offers: ['request-less'],
  },
  'parallel-job': {
    async setUp(scene) {
      await scene.node();
      await scene.workload('Job', 1, asking('3'), { parallelism: 3, backoffLimit: 0 });
      await scene.pods(1, 2);
    },
    cause: /when another pod of its Job ends/,
    offers: ['see-events', 'lower-parallelism'],
  },
  spread: {
    async setUp(scene) {
      await scene.node();
      const spread = { maxSkew: 1, topologyKey: 'rack', whenUnsatisfiable: 'DoNotSchedule', labelSelector: {} };
      await scene.workload('Deployment', 2, { topologySpreadConstraints: [spread] });
      await scene.pods(0, 2);
    },
    offers: ['prefer-spread'],
  },
  'two-of-three-cordons': {
    async setUp(scene) {
      const nodes = { a: '4', b: '4', small: '1' };
      for (const [letter, cpu] of Object.entries(nodes)) await scene.node(letter, { cpu, unschedulable: true });
      await scene.workload('Deployment', 2, asking('3'));
      await scene.pods(0, 2);
    },
    offers: ['uncordon'],
    cordoned: ['small'],
  },
  'no-room-to-roll': {
    async setUp(scene) {
      await scene.node();
      const web = await scene.workload('Deployment', 2, asking('2'));
      await scene.pods(2);
      await retemplate(scene, web, { containers: [{ ...asking('2').containers[0], image: 'app:2' }] });
      await scene.pods(2, 1);
    },
    offers: ['see-events', 'stop-old-first'],
  },
  'paused-from-the-start': {
    async setUp(scene) {
      await scene.node();
      await scene.workload('Deployment', 2, {}, { paused: true });
    },
    cause: /paused, so it has 0 of its 2 pods/,
    offers: ['resume'],
  },
  'paused-and-changed': {
    async setUp(scene) {
      await scene.node();
      const web = await scene.workload('Deployment', 2);
      await scene.pods(2);
      await scene.patch(web, { spec: { paused: true, template: { spec: asking('1') } } });
    },
    cause: /latest template is not rolled out/,
    offers: ['see-events', 'resume'],
  },
  'paused-and-large': {
    async setUp(scene) {
      await scene.node();
      const web = await scene.workload('Deployment', 1, asking('6'));
      await scene.pods(0, 1);
      await scene.patch(web, { spec: { paused: true } });
    },
    entry: 'Pod',
    offers: ['request-less'],
  },
  ...forKinds('account', ['Deployment', 'StatefulSet', 'DaemonSet', 'Job'], (kind) => ({
    async setUp(scene) {
      await scene.node();
      await scene.workload(kind, 1, { serviceAccountName: 'robot' });
      await refused(scene);
    },
    offers: ['create-missing'],
  })),
  'misspelt-account': {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.inNamespace('ServiceAccount', 'builder')]);
      await scene.workload('Deployment', 1, { serviceAccountName: 'biulder' });
    },
    offers: ['respell-name', 'create-missing'],
  },
  priority: {
    async setUp(scene) {
      await scene.node();
      await scene.workload('Deployment', 1, { priorityClassName: 'urgent' });
    },
    offers: ['drop-name'],
  },
  restricted: {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.label({ 'pod-security.kubernetes.io/enforce': 'restricted' })]);
      await scene.workload('Deployment', 2);
      await refused(scene);
    },
    offers: ['comply-with-level', 'lower-level'],
  },
  'over-default-limit': {
    async setUp(scene) {
      await Promise.all([scene.node(), limitRange(scene, { type: 'Container', default: { cpu: '100m' } })]);
      await scene.workload('Deployment', 1, asking('200m'));
    },
    offers: ['amount-in-range', 'amount-in-range'],
  },
  'two-faults': {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.quota({ cpu: '9' })]);
      await scene.workload('Deployment', 1, { serviceAccountName: 'robot' });
    },
    offers: ['create-missing'],
  },
  'claim-over-limit': {
    async setUp(scene) {
      const limit = { type: 'PersistentVolumeClaim', max: { storage: '500Mi' } };
      await Promise.all([scene.node(), scene.provisionedClass(), limitRange(scene, limit)]);
      await scene.workload('StatefulSet', 2, {}, scene.template());
    },
    offers: ['claim-in-range'],
  },
  unstated: {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.quota({ cpu: '9' })]);
      await scene.workload('Deployment', 2);
    },
    offers: ['state-amounts'],
  },
  ...forKinds('full-quota', ['Deployment', 'StatefulSet'], (kind) => ({
    async setUp(scene) {
      await Promise.all([scene.node(), scene.quota({ pods: '1' })]);
      await scene.workload(kind, 2);
      await scene.pods(1);
      await refused(scene);
    },
    offers: ['raise-quota', 'fewer-replicas'],
  })),
  'no-quota-to-roll': {
    async setUp(scene) {
      await Promise.all([scene.node(), scene.quota({ pods: '2' })]);
      const web = await scene.workload('Deployment', 2);
      await scene.pods(2);
      await retemplate(scene, web, asking('1'));
      await refused(scene);
    },
    offers: ['see-failures', 'stop-old-first', 'raise-quota'],
  },
  policy: {
    async setUp(scene) {
      const [apiVersion, metadata] = ['admissionregistration.k8s.io/v1', { name: scene.name }];
      const path = (plural) => `/apis/${apiVersion}/${plural}`;
      const resourceRules = [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] }];
      const namespaceSelector = { matchLabels: { closed: scene.name } };
      await Promise.all([scene.node(), scene.label(namespaceSelector.matchLabels)]);
      await scene.api.send('POST', path('validatingadmissionpolicies'), {
        metadata,
        spec: { matchConstraints: { resourceRules, namespaceSelector }, validations: [{ expression: 'false' }] },
      });
      await scene.api.send('POST', path('validatingadmissionpolicybindings'), {
        metadata,
        spec: { policyName: scene.name, validationActions: ['Deny'] },
      });
      const probe = {
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { name: 'probe', namespace: scene.name },
        spec: asking('1'),
      };
      await eventually('the policy', async () => (await scene.api.dryRun(probe)).status === 422);
      await scene.workload('Deployment', 1);
      await refused(scene);
    },
    before: (scene) => scene.label({ closed: null }),
    offers: ['see-failures', 'retry'],
  },
};
