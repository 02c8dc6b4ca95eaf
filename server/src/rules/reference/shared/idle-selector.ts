import { at, hasUnknown, mapAt, stringAt, type Path, type Value, type ValueMap } from '../../../data';
import { podPath } from '../../../kubernetes/kinds';
import { hasLabels } from '../../../kubernetes/selectors';
import { defineMessages } from '../../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../../model/object';
import { editsTo, type Fix, type Report } from '../../../model/rule';
import type { Scope } from '../../../model/scope';
import { set } from '../../../syntax/edit';
import {
  beside,
  hasOperatorBeside,
  isBeside,
  isComplete,
  isFinal,
  isOfRelease,
  mayAtRunTime,
  mayBeOperated,
  namespaceOf,
  releasesNear,
} from '../../deployed';
import { isNearMiss } from '../../../near-miss';
import { looksWhole } from '../../../predictions/pods';
import { quote } from '../../../model/wording';
import {
  arePlainLabels,
  carryingValues,
  ownLabels,
  PODS,
  reselect,
  selectedAnywhere,
  shownLabels,
  unmet,
  type Selectable,
} from './selection';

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
const FEW = 20;

const say = defineMessages({
  inOtherNamespace:
    'This selects no {selected} in namespace {namespaces}, so {effect}. {other} has these labels, and is in {home}.',
  otherLabels: 'This selects no {selected}, so {effect}. It asks for {wanted}, and {holder} {labels}.{hint}',
});

export interface Selecting {
  object: KubeObject;
  /** Of the labels that it asks for. */
  path: Path;
  selector: Value;
  among: Selectable;
  /** Undefined if it may look in any. */
  namespaces?: readonly string[];
  /** What comes of it, to follow "so". */
  effect: string;
  /** It is about other pods than those that its object is named after. */
  isPeer?: boolean;
  /** How it could look in another namespace. */
  reach?(namespace: string): Fix;
}

/** The report on a selector that finds nothing, though something beside it is plainly what it is for. */
export function idleSelector(selecting: Selecting, scope: Scope): Report | undefined {
  const { object, selector, among, namespaces } = selecting;
  const wanted = mapAt(selector, 'matchLabels') ?? {};
  if (Object.keys(wanted).length === 0 || !arePlainLabels(wanted) || hasUnknown(selector) || !isFinal(object))
    return undefined;
  const isInReach = (other: KubeObject): boolean =>
    namespaces?.some((each) => mayShareNamespace(each, other.namespace)) ?? true;
  const selected = selectedAnywhere(object, selector, among, scope);
  if (selected.some(isInReach) || hasOperatorBeside(object, scope)) return undefined;
  const releases = releasesNear(object, [object.name ?? '', ...Object.values(wanted).map(String)], scope);
  // The selector as it would stand among its own objects, and among those of each release that it may be for.
  const standings = [object, ...releases.map(({ origin }) => ({ ...object, origin }))];
  const astray = selected.find((other) => !other.partial && standings.some((each) => isBeside(other, each)));
  if (astray) return inOtherNamespace(selecting, astray);

  if (
    Object.keys(wanted).some((key) => ADDED_LATER.has(key)) ||
    standings.some(({ origin }) => scope.everywhere(among.unreadable, origin.folder).length > 0)
  )
    return undefined;
  const meant = standings.flatMap((each) => meantBy({ ...selecting, object: each }, wanted, scope)).find(isInReach);
  if (!meant || (among === PODS && !looksWhole(meant))) return undefined;
  const labels = among.labelsOf(meant);
  if (!arePlainLabels(labels)) return undefined;
  const lacking = unmet(wanted, labels);
  const isElected = Object.entries(lacking).every(([key, value]) => ELECTED.test(`${key}=${String(value)}`));
  const mayBeLabelled =
    among === PODS &&
    Object.keys(lacking).every((key) => !(key in labels)) &&
    (isElected || mayAtRunTime(meant, ['patch', 'update'], 'pods', scope));
  if (Object.keys(lacking).length === 0 || mayBeLabelled) return undefined;
  if (Object.values(lacking).some((value) => mayBeOperated(object, String(value), scope))) return undefined;
  return withOtherLabels(selecting, wanted, meant);
}

/** The likeliest first. */
function meantBy({ object, among, isPeer }: Selecting, wanted: ValueMap, scope: Scope): KubeObject[] {
  const named = (name: string | undefined): KubeObject[] =>
    among.kinds.flatMap((kind) => beside(object, kind, scope, name));
  const stem =
    object.name?.replace(/-(svc|service|pdb|(service-?|pod-?)?monitor|metrics|headless|(network-?)?policy)$/, '') ?? '';
  const carrying = carryingValues(object, wanted, among, scope);
  const likely = isPeer
    ? carrying
    : [...named(object.name ?? ''), ...carrying, ...named(stem), ...named(`${stem}-deployment`)];
  const isLasting = ({ kind }: KubeObject): boolean => !kind.endsWith('Job');
  if (likely.some(isLasting) || among.kinds.some((kind) => beside(object, kind, scope).length > FEW))
    return likely.filter(isLasting);

  const all = named(undefined).filter(isLasting);
  const isSlip = (other: KubeObject): boolean =>
    Object.entries(unmet(wanted, among.labelsOf(other))).every(([key, value]) =>
      isNearMiss(String(value), String(among.labelsOf(other)[key] ?? '')),
    );
  const isOwn = isComplete(object) && Object.values(wanted).some((value) => isOfRelease(object, String(value)));
  // With a component of its own, it is for a part of the chart that is switched off.
  const isOnlyOne =
    all.length === 1 &&
    isOwn &&
    !Object.keys(unmet(wanted, among.labelsOf(all[0]!))).some((key) => key.endsWith('component'));
  return all.filter(
    (other) =>
      isOnlyOne ||
      isSlip(other) ||
      (object.kind === 'Service' &&
        other.kind === 'StatefulSet' &&
        stringAt(other.data, 'spec', 'serviceName') === object.name),
  );
}

function inOtherNamespace(
  { object, path, effect, namespaces = [], among, reach }: Selecting,
  other: KubeObject,
): Report {
  const isCertain =
    namespaceOf(other) !== undefined && (namespaceOf(object) !== undefined || !namespaces.includes('default'));
  const namespace = other.namespace!;
  const move = {
    id: 'move',
    title: `Move it to ${quote(namespace)}`,
    edits: [set(['metadata', 'namespace'], namespace)],
  };
  return {
    path,
    key: true,
    severity: isCertain ? 'warning' : 'info',
    ...say.inOtherNamespace({
      selected: among === PODS ? 'pod' : 'Service',
      namespaces: namespaces.map(quote).join(' or '),
      effect,
      other: describe(other),
      home: namespaceOf(other) ? quote(namespace) : "the release's namespace",
    }),
    related: [{ object: other, path: ['metadata', 'namespace'], message: 'Its namespace' }],
    fixes: isCertain ? [reach?.(namespace) ?? move] : [],
  };
}

function withOtherLabels({ path, effect, among }: Selecting, wanted: ValueMap, meant: KubeObject): Report {
  const isPod = among === PODS;
  const labels = among.labelsOf(meant);
  const lacking = unmet(wanted, labels);
  const labelsPath = [...(isPod ? podPath(meant.kind) : []), 'metadata', 'labels'];
  const own = (isPod && mapAt(meant.data, 'spec', 'selector', 'matchLabels')) || labels;
  const isMisplaced = hasLabels(isPod ? ownLabels(meant) : mapAt(meant.data, 'spec', 'selector'), lacking);
  const hint = isPod ? " The workload's own labels are not its pods'." : " A Service's selector is not its labels.";
  const select =
    Object.keys(own).length > 0
      ? [{ id: 'reselect', title: `Select the labels of ${describe(meant)}`, edits: reselect(path, wanted, own) }]
      : [];
  const label = Object.keys(lacking).every((key) => at(labels, key) === undefined && lacking[key] !== null)
    ? [
        {
          id: 'add-labels',
          title: `Add the labels to ${describe(meant)}`,
          edits: editsTo(meant, ...Object.entries(lacking).map(([key, value]) => set([...labelsPath, key], value))),
        },
      ]
    : [];
  return {
    path: [...path, Object.keys(lacking)[0]!],
    ...say.otherLabels({
      selected: isPod ? 'pod' : 'Service',
      effect,
      wanted: shownLabels(lacking),
      holder: isPod ? `the pods of ${describe(meant)} have` : `${describe(meant)} has`,
      labels: shownLabels(labels),
      hint: isMisplaced ? hint : '',
    }),
    related: [{ object: meant, path: labelsPath, message: 'The labels' }],
    fixes: isMisplaced ? [...label, ...select] : [...select, ...label],
  };
}
