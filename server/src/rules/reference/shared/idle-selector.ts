import { signsOf } from '../../../graph/edge';
import type { SelectorEdge } from '../../../graph/selectors/edges';
import { at, mapAt } from '../../../data';
import { podPath } from '../../../kubernetes/kinds';
import { hasLabels } from '../../../kubernetes/selectors';
import { defineMessages } from '../../../model/message';
import { describe, type KubeObject } from '../../../model/object';
import { editsTo, type Fix, type Report } from '../../../model/rule';
import { set } from '../../../syntax/edit';
import { namespaceOf } from '../../../graph/deployed';
import { quote } from '../../../model/wording';
import { ownLabels, PODS, unmet } from '../../../graph/selectors/selection';
import { reselect, shownLabels } from './labels';

const say = defineMessages({
  inOtherNamespace:
    'This selects no {selected} in namespace {namespaces}, so {effect}. {other} has these labels, and is in {home}.',
  otherLabels: 'This selects no {selected}, so {effect}. It asks for {wanted}, and {holder} {labels}.{hint}',
});

interface Wording {
  /** What comes of it, to follow "so". */
  effect: string;
  /** How it could look in another namespace. */
  reach?(namespace: string): Fix;
}

/** The report on a selector that finds nothing, though something beside it is plainly what it is for. */
export function idleSelector(edge: SelectorEdge | undefined, wording: Wording): Report[] {
  if (!edge) return [];
  return signsOf(edge).flatMap(({ type, other }) => {
    if (type === 'namespace') return inOtherNamespace(edge, wording, other);
    return type === 'labels' ? withOtherLabels(edge, wording, other) : [];
  });
}

function inOtherNamespace({ from: object, asks }: SelectorEdge, { effect, reach }: Wording, other: KubeObject): Report {
  const { labelsPath: path, namespaces = [], among } = asks;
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

function withOtherLabels({ asks, wanted }: SelectorEdge, { effect }: Wording, meant: KubeObject): Report {
  const { labelsPath: path, among } = asks;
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
