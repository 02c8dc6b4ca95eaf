// Why a selector that finds nothing may be right all the same.
import { at, hasUnknown } from '../../data';
import { defineMessages } from '../../model/message';
import { describe, mayShareNamespace } from '../../model/object';
import { looksWhole } from '../../predictions/pods';
import { mayAtRunTime, namespaceOf, operatorBeside, operatorOf } from '../deployed';
import { computed, elsewhere } from '../doubts';
import { unknown, type Doubt, type Unknown } from '../edge';
import { looksIn } from './rows';
import type { SelectorSearch } from './search';
import { arePlainLabels, PODS } from './selection';

const say = defineMessages({
  externalName: 'A Service of the type ExternalName does not use its selector. Remove one of the two.',
  noLabels:
    'Nothing in the workspace matches, and Leadline looks for typos only in matchLabels. Add the manifest of what it selects.',
  notLabels: 'Some labels hold a map or a list, so they cannot be compared. Correct them first.',
  operatorBeside:
    '{operator} is deployed with it, and may make what it selects. Only its render or the cluster shows that.',
  addedLater: 'Pods get the label {key} only when they are made. Turn on cluster checks to have it checked.',
  unreadable: 'Leadline cannot tell the labels of {other} from its file. Check the rendered output.',
  labelledAtRunTime:
    'The pods of {other} may get these labels while they run. Turn on cluster checks to have it checked.',
  operatedLabel:
    '{operator} may make what it selects, because a label contains its name. Check with kubectl that it does.',
  forClients: "A chart's policy may admit clients that are not in the chart. Add their manifests to have it checked.",
  noMatch:
    'Nothing in the files matches, and nothing deployed with it is a close match, so it may be for something in the cluster. Add that manifest{orCluster} to have it checked.',
});

type SelectorDoubt = Doubt<SelectorSearch>;

/** Labels that the controllers of Kubernetes, Argo Rollouts and OpenShift give to the pods that they make. */
const ADDED_LATER = new Set([
  'statefulset.kubernetes.io/pod-name',
  'apps.kubernetes.io/pod-index',
  'pod-template-hash',
  'controller-revision-hash',
  'rollouts-pod-template-hash',
  'job-name',
  'batch.kubernetes.io/job-name',
  'controller-uid',
  'batch.kubernetes.io/controller-uid',
  'deployment',
  'deploymentconfig',
]);
const ELECTED = /(?<![a-z])(leader|master|primary|standby|active)(?![a-z])/i;

export const externalName: SelectorDoubt = ({ from }) =>
  from.kind === 'Service' && at(from.data, 'spec', 'type') === 'ExternalName' ? unknown(say.externalName()) : undefined;

export const filledIn: SelectorDoubt = ({ asks }) => (hasUnknown(asks.selector) ? computed() : undefined);

export const noLabels: SelectorDoubt = ({ wanted }) =>
  Object.keys(wanted).length === 0 ? unknown(say.noLabels()) : undefined;

export const notLabels: SelectorDoubt = ({ wanted }) => (arePlainLabels(wanted) ? undefined : unknown(say.notLabels()));

export const inOtherBuild: SelectorDoubt = ({ asks, matching }) => {
  const other = matching.find(({ namespace }) => looksIn(asks, namespace));
  return other && elsewhere(other);
};

/** A chart that is rendered by itself may yet be installed in the policy's namespace. */
export const peerInOtherBuild: SelectorDoubt = ({ from, matching }) => {
  const other = matching.find((each) => mayShareNamespace(namespaceOf(each), namespaceOf(from)));
  return other && elsewhere(other);
};

export const operated: SelectorDoubt = ({ from, scope }) => {
  const operator = operatorBeside(from, scope);
  return operator && unknown(say.operatorBeside({ operator: describe(operator) }));
};

export const forClients: SelectorDoubt = ({ from }) =>
  from.origin.delivery?.release === undefined ? undefined : unknown(say.forClients());

export const addedLater: SelectorDoubt = ({ wanted }) => {
  const key = Object.keys(wanted).find((each) => ADDED_LATER.has(each));
  return key === undefined ? undefined : unknown(say.addedLater({ key }));
};

export const unreadable: SelectorDoubt = ({ asks, standings, scope }) => {
  const [other] = standings.flatMap(({ origin }) => scope.inWorkspace(asks.among.unreadable, origin.folder));
  return other && unknown(say.unreadable({ other: describe(other) }));
};

export const meantIsUnreadable: SelectorDoubt = ({ asks: { among }, meant }) =>
  meant && ((among === PODS && !looksWhole(meant)) || !arePlainLabels(among.labelsOf(meant)))
    ? unknown(say.unreadable({ other: describe(meant) }))
    : undefined;

export const labelledAtRunTime: SelectorDoubt = (search) => {
  const { asks, meant, scope } = search;
  if (!meant || asks.among !== PODS) return undefined;
  const [labels, lacking] = [PODS.labelsOf(meant), Object.entries(search.lackedBy(meant))];
  if (lacking.length === 0 || lacking.some(([key]) => key in labels)) return undefined;
  const isElected = lacking.every(([key, value]) => ELECTED.test(`${key}=${String(value)}`));
  return isElected || mayAtRunTime(meant, ['patch', 'update'], 'pods', scope)
    ? unknown(say.labelledAtRunTime({ other: describe(meant) }))
    : undefined;
};

export const operatedLabel: SelectorDoubt = (search) => {
  const { from, meant, scope } = search;
  const values = meant ? Object.values(search.lackedBy(meant)) : [];
  const [operator] = values.flatMap((value) => operatorOf(from, String(value), scope) ?? []);
  return operator && unknown(say.operatedLabel({ operator: describe(operator) }));
};

/** What is left to say when no other doubt and no evidence applies. */
export function noMatch({ asks, scope }: SelectorSearch): Unknown {
  const canAsk = asks.among === PODS && !scope.cluster();
  return unknown(say.noMatch({ orCluster: canAsk ? ', or turn on cluster checks,' : '' }));
}
