// Each fault spoils one word of a healthy tree. `shows` tells from the objects of a real build whether it has the fault.

const holds = (text) => (objects) => JSON.stringify(objects).includes(text);
const value = (rule, text) => ({ rule, spoil: () => text, shows: holds(text) });
const breaksBuild = (spoil) => ({ rule: 'manifest/build', spoil, shows: () => false });
const dropLetter = (word) => word[0] + word.slice(2);
const ofKind = (objects, wanted) => objects.filter(({ kind }) => kind === wanted);

const budgetNeedsEveryPod = (objects) =>
  ofKind(objects, 'PodDisruptionBudget').some((budget) =>
    ofKind(objects, 'Deployment').some(
      ({ metadata, spec }) =>
        metadata.namespace === budget.metadata.namespace &&
        spec.template.metadata.labels.app === budget.spec.selector.matchLabels.app &&
        spec.replicas <= budget.spec.minAvailable,
    ),
  );

export const FAULTS = {
  'size unit': value('storage/size', '10GB'),
  'claim too big': value('storage/volume-mismatch', '500Gi'),
  'access mode': value('storage/invalid', 'readwritemany'),
  'class key': { rule: 'storage/misspelt-field', spoil: () => 'storageClass', shows: holds('"storageClass":') },
  nameserver: value('dns/invalid-pod-config', '10.0.0.300'),
  'resolver port': value('dns/bad-nameserver', '10.0.0.9:53'),
  'one replica': {
    rule: 'availability/single-replica',
    spoil: () => '1',
    shows: (objects) => ofKind(objects, 'Deployment').some(({ spec }) => spec.replicas === 1),
  },
  'no disruption': { rule: 'availability/budget-blocks-drain', spoil: () => '0', shows: holds('"maxUnavailable":0') },
  'every pod needed': {
    rule: 'availability/budget-blocks-drain',
    spoil: () => '3',
    shows: budgetNeedsEveryPod,
    hasTwoSides: true,
  },
  'misspelt key': value('reference/misspelt-key', 'LOG_LEVLE'),
  'missing file': breaksBuild((path) => path.replace(/[^/]+$/, dropLetter)),
  'no target': breaksBuild(dropLetter),
  'missing path': breaksBuild((path) => path.replace('/spec/', '/spec/absent/')),
  'unknown function': breaksBuild(dropLetter),
  // Template and values disagree on a name, and either may be wrong, so the value can be marked too.
  'nil pointer': { ...breaksBuild(dropLetter), otherEnd: 'helm/unread-value' },
  'values syntax': breaksBuild((word) => `${word}: more`),
};
