import { at, stringAt } from '../../data';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import type { Scope } from '../../model/scope';
import { extentOf } from './extent';

/** Annotations by which Helm, Argo CD and Flux delete an object and create it again. */
const RECREATING: [annotation: string, value: RegExp][] = [
  ['helm.sh/hook', /./],
  ['argocd.argoproj.io/hook', /Sync/],
  ['argocd.argoproj.io/sync-options', /Force=true/],
  ['kustomize.toolkit.fluxcd.io/force', /^enabled$/i],
];

const annotation = ({ data }: KubeObject, key: string): string | undefined =>
  stringAt(data, 'metadata', 'annotations', key);
const label = ({ data }: KubeObject, key: string): string | undefined => stringAt(data, 'metadata', 'labels', key);

/** It is a whole object with a name, so applying it may be an update. */
export function isCompared(object: KubeObject): boolean {
  if (object.name === undefined || extentOf(object) !== 'whole') return false;
  return !RECREATING.some(([key, value]) => value.test(annotation(object, key) ?? ''));
}

/** The live objects that it may be applied over. */
export function counterpartsOf(object: KubeObject, scope: Scope): KubeObject[] {
  if (!scope.cluster() || !isCompared(object)) return [];
  return scope
    .counterparts(object.kind, object.name!)
    .filter(
      (live) =>
        live.data.apiVersion === object.data.apiVersion &&
        mayShareNamespace(live.namespace, object.namespace) &&
        at(live.data, 'metadata', 'deletionTimestamp') == null &&
        !isOtherRelease(object, live),
    );
}

/** A chart is rendered under a release name that need not be the cluster's, and that name is in its selectors. */
function isOtherRelease(object: KubeObject, live: KubeObject): boolean {
  const release = annotation(live, 'meta.helm.sh/release-name');
  if (object.origin.type !== 'render' || release === undefined) return false;
  const keys = ['app.kubernetes.io/instance', 'release'].filter((key) => label(live, key) === release);
  return keys.some((key) => label(object, key) !== release);
}

/** Helm, Flux and Argo CD keep their own record of what they applied, and remove what a file has dropped. */
export function isTrackedElsewhere(live: KubeObject): boolean {
  const marks = [
    annotation(live, 'meta.helm.sh/release-name'),
    annotation(live, 'argocd.argoproj.io/tracking-id'),
    label(live, 'kustomize.toolkit.fluxcd.io/name'),
  ];
  return marks.some((mark) => mark !== undefined);
}
