import { hasUnknown, mapAt, type ValueMap } from '../../../data';
import { POD_KINDS, podPath } from '../../../kubernetes/kinds';
import { renameKey, set } from '../../../syntax/edit';
import { workloadsBeside } from '../../deployed';
import { isNearMiss, nearMiss, NearNames } from '../../../near-miss';
import { defineMessages } from '../../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../../model/object';
import { podLabels } from '../../../predictions/pods';
import { selectedWorkloads } from '../../../predictions/selected';
import type { Report } from '../../../model/rule';
import type { Scope } from '../../../model/scope';
import { quote } from '../../../model/wording';

const SELECTOR = ['spec', 'selector'];

const say = defineMessages({
  nearlySelected:
    'This Service selects no pod in these files, so it has no endpoints. {workload} has {meantKey}: {meantValue}, where the selector has {key}: {value}.',
});

function workloadsIn(scope: Scope, folder: string): { unreadable: KubeObject[]; byValue: NearNames<KubeObject> } {
  const workloads = POD_KINDS.flatMap((kind) => scope.inFolder(kind, folder));
  return {
    unreadable: workloads.filter((workload) => hasUnknown(podLabels(workload))),
    byValue: new NearNames(workloads, (workload) => Object.values(podLabels(workload)).map(String)),
  };
}

/** The report on a Service whose selector misses a workload beside it by one label. */
export function nearlySelected(service: KubeObject, scope: Scope): Report | undefined {
  const { folder } = service.origin;
  const selector = mapAt(service.data, ...SELECTOR) ?? {};
  if (
    Object.keys(selector).length === 0 ||
    hasUnknown(selector) ||
    selectedWorkloads(scope, { matchLabels: selector }, service.namespace).all.length > 0
  )
    return undefined;
  if (POD_KINDS.some((kind) => scope.templates(kind, { folder }).length > 0)) return undefined;
  const { unreadable, byValue } = scope.derive(workloadsIn, folder);
  const isInReach = ({ namespace }: KubeObject): boolean => mayShareNamespace(namespace, service.namespace);
  if (unreadable.some(isInReach)) return undefined;
  const namesakes = workloadsBeside(service, scope, service.name ?? '');
  for (const workload of [...namesakes, ...byValue.near(...Object.values(selector).map(String))].filter(isInReach)) {
    const report = nearly(selector, workload, workload.name === service.name);
    if (report) return report;
  }
  return undefined;
}

function nearly(selector: ValueMap, workload: KubeObject, isNamesake: boolean): Report | undefined {
  const labels = podLabels(workload);
  const [key, ...others] = Object.keys(selector).filter((label) => labels[label] !== selector[label]);
  if (key === undefined || others.length > 0) return undefined;
  const path = [...SELECTOR, key];
  const meantKey =
    key in labels
      ? key
      : nearMiss(
          key,
          Object.keys(labels).filter((label) => labels[label] === selector[key] && !(label in selector)),
        );
  if (meantKey === undefined) return undefined;
  const value = labels[meantKey]!;
  if (meantKey === key && !isNamesake && !isNearMiss(String(selector[key]), String(value))) return undefined;
  return {
    path,
    key: meantKey !== key,
    ...say.nearlySelected({
      workload: describe(workload),
      meantKey,
      meantValue: quote(value),
      key,
      value: quote(selector[key]),
    }),
    related: [
      {
        object: workload,
        path: [...podPath(workload.kind), 'metadata', 'labels', meantKey],
        message: "The pod's label",
      },
    ],
    fixes: [
      {
        id: 'select-label',
        title: `Select ${meantKey}: ${quote(value)}`,
        edits: [meantKey === key ? set(path, value) : renameKey(path, meantKey)],
      },
    ],
  };
}
