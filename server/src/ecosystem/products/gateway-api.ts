import { at, listAt, type Value } from '../../data';
import type { Constraint } from '../constraint';
import { defineProduct } from '../product';

const ROUTES = ['HTTPRoute', 'GRPCRoute', 'TLSRoute', 'TCPRoute', 'UDPRoute'];
const outcome = 'the API server refuses the object';
const FILTERS = {
  RequestHeaderModifier: 'requestHeaderModifier',
  ResponseHeaderModifier: 'responseHeaderModifier',
  RequestRedirect: 'requestRedirect',
  RequestMirror: 'requestMirror',
  URLRewrite: 'urlRewrite',
  ExtensionRef: 'extensionRef',
};

/** A rule with no backend may be meant to refuse requests, but not before one that has nothing else. */
function isCutInTwo(rule: Value, rules: Value | undefined): boolean {
  const next = listAt(rules)[listAt(rules).indexOf(rule) + 1];
  return String(Object.keys(rule ?? {})) === 'matches' && String(Object.keys(next ?? {})) === 'backendRefs';
}

export default defineProduct({
  name: 'Gateway API',
  source: 'https://github.com/kubernetes-sigs/gateway-api/tree/main/apis/v1',
  constraints: [
    {
      kinds: [...ROUTES, 'Gateway'],
      at: ['spec.hostnames.*', 'spec.listeners.*.hostname'],
      form: {
        pattern: /^(\*\.)?[a-z\d]([-a-z\d]*[a-z\d])?(\.[a-z\d]([-a-z\d]*[a-z\d])?)*$/,
        name: 'a host name in lower case, with no scheme, port or path',
      },
      outcome,
    },
    {
      kinds: ROUTES,
      at: ['spec.rules.*.backendRefs.*'],
      when: (reference) => !at(reference, 'group') && (at(reference, 'kind') ?? 'Service') === 'Service',
      requires: 'port',
      outcome,
    },
    ...Object.entries(FILTERS).map(([type, requires]): Constraint => ({
      kinds: ROUTES,
      at: ['spec.rules.*.filters.*'],
      when: (filter) => at(filter, 'type') === type,
      requires,
      outcome,
    })),
    {
      kinds: ROUTES,
      at: ['spec.rules.*.filters.*.extensionRef'],
      requires: 'kind',
      outcome,
    },
    {
      kinds: ROUTES,
      at: ['spec.rules.*'],
      when: isCutInTwo,
      requires: 'backendRefs',
      outcome: 'the requests that match get an error. The dash before the next backendRefs starts another rule',
    },
    { kinds: ['Gateway'], at: ['spec.listeners'], uniqueBy: 'name', outcome },
  ],
  nameFields: [
    { at: ['parentRefs'], names: 'Gateway' },
    { at: ['backendRefs'], names: 'Service' },
    { at: ['backendRef'], names: 'Service' },
    { at: ['extensionRef'] },
    { at: ['parametersRef'] },
    { at: ['spec', 'targetRef'] },
    { at: ['spec', 'targetRefs'] },
    { at: ['certificateRefs'], names: 'Secret', mayMake: true },
    { at: ['caCertificateRefs'] },
  ],
  writtenKinds: ['Gateway'],
});
