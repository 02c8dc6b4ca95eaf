// Follows pkg/apis/networking/validation/validation.go: ValidateIngressCreate, ValidateIngressSpec,
//   validateHTTPIngressPath, validateIngressBackend, ValidateIngressClass.
import { parseLegacyIp } from '../addresses';
import { checkPortNumber } from '../common';
import type { Field } from '../field';
import { dns1035Label, dnsLabel, dnsSubdomain, pathSegment, pattern, portName, withMending } from '../formats';
import type { Format } from '../formats';
import { defineKinds } from '../kind-checks';

const PATH_TYPES = ['Exact', 'ImplementationSpecific', 'Prefix'];

const wildcardHost = pattern(
  '\\*\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*',
  "a wildcard DNS-1123 subdomain must start with '*.', followed by a valid DNS subdomain, which must consist of lower case alphanumeric characters, '-' or '.' and end with an alphanumeric character",
  ['*.example.com'],
  253,
);

/** People paste a URL, or a name with its port. */
const bareHost = (text: string): string[] => [text.toLowerCase().replace(/^https?:\/\/|\.?(:\d+)?\/?$/g, '')];

const tlsHost = withMending((text) => (text.includes('*') ? wildcardHost(text) : dnsSubdomain(text)), bareHost);
const ruleHost = withMending(
  (text) => (parseLegacyIp(text) ? 'must be a DNS name, not an IP address' : tlsHost(text)),
  bareHost,
);

const absolutePath = withMending(
  (text) => (text.startsWith('/') ? undefined : 'must be an absolute path'),
  (text) => [`/${text}`],
);

const plainPath: Format = (text) => {
  const sequence = ['//', '/./', '/../', '%2f', '%2F'].find((part) => text.includes(part));
  const ending = ['/..', '/.'].find((part) => text.endsWith(part));
  return sequence ? `must not contain '${sequence}'` : ending && `cannot end with '${ending}'`;
};

const urlPath = pattern("[A-Za-z0-9/\\-._~%!$&'()*+,;=:]+", 'Invalid path', []);

const controllerName: Format = (text) => {
  const [, domain, path] = /^([^/]+)\/(.+)$/s.exec(text) ?? [];
  if (!domain || !path) return 'must be a domain-prefixed path (such as "acme.io/foo")';
  return dnsSubdomain(domain) ?? urlPath(path);
};

function checkTypedReference(reference: Field): void {
  if (reference.get('apiGroup').isSet) reference.get('apiGroup').must(dnsSubdomain);
  for (const part of [reference.get('kind'), reference.get('name')]) if (part.require()) part.must(pathSegment);
}

function checkServiceBackend(service: Field): void {
  const name = service.get('name');
  if (name.require()) name.must(name.version >= 36 ? dnsLabel : dns1035Label);
  const port = service.get('port');
  const [byName, byNumber] = [port.get('name'), port.get('number')];
  if (byName.isEmpty && byNumber.isEmpty) port.required('port name or number is required');
  else if (byName.isEmpty) checkPortNumber(byNumber);
  else if (byNumber.isEmpty) byName.must(portName);
  else port.invalid('cannot set both port name & port number', { against: [byName, byNumber] });
}

function checkBackend(backend: Field): void {
  const [service, resource] = [backend.get('service'), backend.get('resource')];
  if (service.isSet && resource.isSet)
    backend.invalid('cannot set both resource and service backends', { against: [service, resource] });
  else if (service.isSet) checkServiceBackend(service);
  else if (resource.isSet) checkTypedReference(resource);
  else backend.incomplete('resource or service backend is required');
}

function checkPath(entry: Field): void {
  const [type, path] = [entry.get('pathType'), entry.get('path')];
  if (type.isSet) type.oneOf(PATH_TYPES);
  else type.required('pathType must be specified', { supported: PATH_TYPES });
  if (type.text !== 'Exact' && type.text !== 'Prefix') path.ifGiven(absolutePath);
  else if (path.must(absolutePath)) path.must(plainPath);
  checkBackend(entry.get('backend'));
}

function checkIngress(ingress: Field): void {
  // The beta versions have other fields, and are reported as removed.
  if (ingress.get('apiVersion').text !== 'networking.k8s.io/v1') return;
  const spec = ingress.get('spec');
  const [fallback, rules] = [spec.get('defaultBackend'), spec.get('rules')];
  if (fallback.isSet) checkBackend(fallback);
  else if (rules.isEmpty) spec.invalid('either `defaultBackend` or `rules` must be specified');
  for (const rule of rules.items) {
    rule.get('host').ifGiven(ruleHost);
    const paths = rule.get('http', 'paths');
    if (rule.get('http').isSet && paths.require()) paths.items.forEach(checkPath);
  }
  for (const tls of spec.get('tls').items) {
    for (const host of tls.get('hosts').items) host.must(tlsHost);
    tls.get('secretName').ifGiven(dnsSubdomain);
  }
  const className = spec.get('ingressClassName');
  if (!className.isSet || !className.must(dnsSubdomain)) return;
  const annotation = ingress.get('metadata', 'annotations', 'kubernetes.io/ingress.class');
  if (annotation.isSet && annotation.text !== className.text) {
    annotation.invalid('must match `ingressClassName` when both are specified', {
      suggestions: [className.text],
      against: [className],
    });
  }
}

function checkClassParameters(parameters: Field): void {
  checkTypedReference(parameters);
  const [scope, namespace] = [parameters.get('scope').or('Cluster'), parameters.get('namespace')];
  if (!scope.oneOf(['Cluster', 'Namespace'])) return;
  if (scope.text === 'Cluster') {
    if (namespace.isSet) namespace.forbidden("`parameters.scope` is set to 'Cluster'");
  } else if (namespace.isSet) namespace.must(dnsLabel);
  else namespace.required("`parameters.scope` is set to 'Namespace'");
}

function checkIngressClass(ingressClass: Field): void {
  const [controller, parameters] = [ingressClass.get('spec', 'controller'), ingressClass.get('spec', 'parameters')];
  if (controller.require() && controller.atMostBytes(250)) controller.must(controllerName);
  if (parameters.isSet) checkClassParameters(parameters);
}

export default defineKinds({
  'Ingress.networking.k8s.io': { check: checkIngress },
  'IngressClass.networking.k8s.io': { check: checkIngressClass },
});
