// How Ingress controllers let two rules have one host and path.
import { at, isUnknown, mapAt, stringAt, type ValueMap } from '../../../data';
import { facts } from '../../../ecosystem/all';
import type { Balancer } from '../../../ecosystem/product';
import type { KubeObject } from '../../../model/object';
import type { Index, Scope } from '../../../model/scope';

const SHARING = facts(({ ingress }) => ingress?.sharingAnnotations);
const SHARING_PREFIXES = facts(({ ingress }) => ingress?.sharingPrefixes);
const BALANCERS = facts(({ ingress }) => ingress?.balancer);
/** Their controllers serve all Ingresses at one address, whatever annotations are left from another. */
const SHARED_CLASSES = facts(({ ingress }) => ingress?.sharedClasses);

const annotationsOf = ({ data }: KubeObject): ValueMap => mapAt(data, 'metadata', 'annotations') ?? {};

export const classOf = (ingress: KubeObject): string =>
  String(at(ingress.data, 'spec', 'ingressClassName') ?? annotationsOf(ingress)['kubernetes.io/ingress.class'] ?? '');

export function sharesPaths(ingress: KubeObject): boolean {
  return Object.entries(annotationsOf(ingress)).some(
    ([key, value]) =>
      (SHARING.includes(key) && String(value) !== 'false') || SHARING_PREFIXES.some((prefix) => key.startsWith(prefix)),
  );
}

/** The default class is also filed under the empty name. */
const classes: Index = {
  kinds: ['IngressClass'],
  keys: (each) => [
    each.name ?? '',
    ...(annotationsOf(each)['ingressclass.kubernetes.io/is-default-class'] === 'true' ? [''] : []),
  ],
};

/** The same for the Ingresses of one class that are served together. Undefined for one that is served by itself. */
export function listenerOf(ingress: KubeObject, scope: Scope): string | undefined {
  const [name, annotations] = [classOf(ingress), annotationsOf(ingress)];
  const [declared] = scope.inWorkspace(classes, name);
  const controller = stringAt(declared?.data, 'spec', 'controller');
  const isAnnotatedFor = ({ annotationPrefix: prefix }: Balancer): boolean =>
    prefix !== undefined && Object.keys(annotations).some((key) => key.startsWith(prefix));
  const balancer =
    controller && !isUnknown(controller)
      ? BALANCERS.find(({ controllers }) => controllers?.includes(controller))
      : (BALANCERS.find((each) => each.classes.includes(name)) ??
        (SHARED_CLASSES.includes(name) ? undefined : BALANCERS.find(isAnnotatedFor)));
  if (!balancer) return '';
  const parameters = stringAt(declared?.data, 'spec', 'parameters', 'name') ?? '';
  const [settings] = (balancer.parameterKinds ?? []).flatMap((kind) => scope.inWorkspace(kind, parameters));
  return balancer.sharedAs?.(annotations, settings?.data);
}
