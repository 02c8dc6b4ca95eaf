// The fields in which one object finds others by their labels. The rules and navigation read this table.
import { at, hasUnknown, isMap, listAt, mapAt, select, type Path, type Value } from '../../data';
import { POD_MONITOR, SERVICE_MONITOR } from '../../ecosystem/products/prometheus-operator';
import { matchesSelector } from '../../kubernetes/selectors';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import { quote } from '../../model/wording';
import { namespaceOf } from '../deployed';
import { PODS, SERVICES, type Selectable } from './selection';

/** Undefined if it may look in any. */
type Namespaces = readonly string[] | undefined;

interface Row {
  pattern: string;
  among: Selectable;
  /** It is a map of labels, not a LabelSelector, and an empty one is as good as none. */
  isPlain?: boolean;
  /** It is about other pods than those that its object is named after. */
  isPeer?: boolean;
  /** If not only its object's own. */
  namespaces?(object: KubeObject): Namespaces;
}

const only = (namespace: string | undefined): Namespaces => (namespace === undefined ? undefined : [namespace]);

function monitoredNamespaces({ data, namespace }: KubeObject): Namespaces {
  const selector = at(data, 'spec', 'namespaceSelector');
  if (at(selector, 'any') === true || hasUnknown(selector)) return undefined;
  const names = listAt(selector, 'matchNames').map(String);
  return names.length > 0 ? names : only(namespace);
}

const PEER = { among: PODS, isPeer: true, namespaces: (policy: KubeObject) => only(namespaceOf(policy)) };

const ROWS: Record<string, Row[]> = {
  Service: [{ pattern: 'spec.selector', among: PODS, isPlain: true }],
  PodDisruptionBudget: [{ pattern: 'spec.selector', among: PODS }],
  NetworkPolicy: [
    { pattern: 'spec.podSelector', among: PODS },
    { pattern: 'spec.ingress.*.from.*.podSelector', ...PEER },
    { pattern: 'spec.egress.*.to.*.podSelector', ...PEER },
  ],
  [SERVICE_MONITOR]: [{ pattern: 'spec.selector', among: SERVICES, namespaces: monitoredNamespaces }],
  [POD_MONITOR]: [{ pattern: 'spec.selector', among: PODS, namespaces: monitoredNamespaces }],
};

export interface Selector {
  path: Path;
  /** Of the labels that it asks for. */
  labelsPath: Path;
  /** As a LabelSelector. */
  selector: Value;
  among: Selectable;
  namespaces: Namespaces;
  isPeer: boolean;
}

export function selectorsIn(object: KubeObject): Selector[] {
  const { kind, data } = object;
  return (Object.hasOwn(ROWS, kind) ? ROWS[kind]! : []).flatMap(
    ({ pattern, among, isPlain, isPeer = false, namespaces }) =>
      select(data, pattern).flatMap(({ path, value }) => {
        if (!isMap(value) || (isPlain && Object.keys(value).length === 0)) return [];
        // Which namespaces such a peer means depends on their labels.
        if (isPeer && at(data, ...path.slice(0, -1), 'namespaceSelector')) return [];
        return {
          path,
          labelsPath: isPlain ? path : [...path, 'matchLabels'],
          selector: isPlain ? { matchLabels: value } : value,
          among,
          namespaces: namespaces ? namespaces(object) : only(object.namespace),
          isPeer,
        };
      }),
  );
}

export function looksIn({ namespaces }: Selector, namespace: string | undefined): boolean {
  return namespaces?.some((each) => mayShareNamespace(each, namespace)) ?? true;
}

/** Whether an object has the kind and the labels that a selector asks for, in whichever namespace. */
export function fits({ selector, among }: Selector, other: KubeObject): boolean {
  return among.kinds.includes(other.kind) && matchesSelector(selector, among.labelsOf(other));
}

export function shownSelector(selector: Value): string {
  const labels = Object.entries(mapAt(selector, 'matchLabels') ?? {}).map(([key, value]) => `${key}: ${quote(value)}`);
  const expressions = listAt(selector, 'matchExpressions').map((each) =>
    [at(each, 'key'), at(each, 'operator'), ...listAt(each, 'values').map(quote)].join(' '),
  );
  return [...labels, ...expressions].join(', ');
}
