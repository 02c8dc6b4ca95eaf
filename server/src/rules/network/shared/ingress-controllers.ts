// How Ingress controllers let two rules have one host and path.
import { at, isUnknown, mapAt, stringAt, type ValueMap } from '../../../data';
import type { KubeObject } from '../../../model/object';
import type { Index, Scope } from '../../../model/scope';

/** Annotations that add conditions to an Ingress's paths, or have it share them on purpose. */
const SHARING = [
  ...['nginx.ingress.kubernetes.io', 'alb.ingress.kubernetes.io', 'higress.io'].map((group) => `${group}/canary`),
  'nginx.org/mergeable-ingress-type',
  ...['entrypoints', 'priority'].map((key) => `traefik.ingress.kubernetes.io/router.${key}`),
  ...['methods', 'snis'].map((key) => `konghq.com/${key}`),
  ...['skipper-predicate', 'skipper-routes', 'backend-weights'].map((key) => `zalando.org/${key}`),
  'haproxy.org/route-acl',
  ...['http-header-match', 'http-header-match-regex'].map((key) => `haproxy-ingress.github.io/${key}`),
];
/** These end in the name of a backend or a header. */
const SHARING_PREFIXES = ['alb.ingress.kubernetes.io/conditions.', 'konghq.com/headers.'];

/** A controller that gives each Ingress a load balancer of its own. */
interface Balancing {
  /** As an IngressClass names it. */
  controllers: string[];
  /** The classes that it serves when it is installed as its makers say. */
  classes: string[];
  /** How the annotations begin that only it reads. */
  annotations?: string;
  /** What Ingresses have in common that share a listener after all. */
  sharedAs?(annotations: ValueMap, parameters: ValueMap | undefined): string | undefined;
}

const BALANCING: Balancing[] = [
  {
    controllers: ['ingress.k8s.aws/alb', 'eks.amazonaws.com/alb'],
    classes: ['alb'],
    annotations: 'alb.ingress.kubernetes.io/',
    sharedAs(annotations, parameters) {
      const own = (key: string): string | undefined => stringAt(annotations, `alb.ingress.kubernetes.io/${key}`);
      const group = stringAt(parameters, 'spec', 'group', 'name') ?? own('group.name');
      const port = own('certificate-arn') ? '[{"HTTPS":443}]' : '[{"HTTP":80}]';
      return group && `${group} ${(own('listen-ports') ?? port).replace(/\s/g, '')}`;
    },
  },
  { controllers: [], classes: ['gce', 'gce-internal', 'gce-regional-external'], annotations: 'networking.gke.io/' },
  { controllers: ['tailscale.com/ts-ingress'], classes: ['tailscale'] },
  { controllers: [], classes: ['openstack'], annotations: 'octavia.ingress.kubernetes.io/' },
  {
    controllers: ['cilium.io/ingress-controller'],
    classes: ['cilium'],
    sharedAs: (annotations) => (annotations['ingress.cilium.io/loadbalancer-mode'] === 'shared' ? 'shared' : undefined),
  },
];
/** Their controllers serve all Ingresses at one address, whatever annotations are left from another. */
const SHARED_CLASSES = ['nginx', 'traefik', 'haproxy', 'kong', 'contour', 'istio'];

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
  const [declared] = scope.everywhere(classes, name);
  const controller = stringAt(declared?.data, 'spec', 'controller');
  const isAnnotatedFor = ({ annotations: prefix }: Balancing): boolean =>
    prefix !== undefined && Object.keys(annotations).some((key) => key.startsWith(prefix));
  const balancing =
    controller && !isUnknown(controller)
      ? BALANCING.find(({ controllers }) => controllers.includes(controller))
      : (BALANCING.find((each) => each.classes.includes(name)) ??
        (SHARED_CLASSES.includes(name) ? undefined : BALANCING.find(isAnnotatedFor)));
  if (!balancing) return '';
  const parameters = stringAt(declared?.data, 'spec', 'parameters', 'name') ?? '';
  const [settings] = ['elbv2.k8s.aws', 'eks.amazonaws.com'].flatMap((group) =>
    scope.anywhere(`IngressClassParams.${group}`, parameters),
  );
  return balancing.sharedAs?.(annotations, settings?.data);
}
