// How the server reaches a webhook, for admission and for conversion alike.
// Follows staging/src/k8s.io/apiserver/pkg/util/webhook/validation.go: ValidateWebhookURL, ValidateWebhookService.
// Follows pkg/apis/admissionregistration/validation/validation.go: validateAdmissionReviewVersions.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go:
//   validateConversionReviewVersions.
import type { Field } from '../field';
import { dns1035Label, dnsSubdomain, type Format } from '../formats';

const URL_PARTS = /^(?:([a-zA-Z][a-zA-Z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s;
const URL_FORM = '; desired format: https://host[/path]';
const BAD_ESCAPE = /%(?![\da-fA-F]{2})/;
const REVIEW_VERSIONS = ['v1', 'v1beta1'];

interface Url {
  scheme: string;
  hasUser: boolean;
  host: string;
  query: string;
  fragment: string;
}

/** As Go reads it, which is stricter than `new URL` in some places and looser in others. A string is the fault. */
export function parseUrl(text: string): Url | string {
  const [, scheme = '', authority = '', path = '', query = '', fragment = ''] = URL_PARTS.exec(text)!;
  const host = authority.slice(authority.lastIndexOf('@') + 1);
  if (/[^ -~\u0080-\uffff]/.test(text.split('#')[0]!)) return 'invalid control character in URL';
  if (host.startsWith('[') && !host.includes(']')) return "missing ']' in host";
  if (/:\d*[^\d:][^:]*$/.test(host.replace(/^\[.*\]/, ''))) return 'invalid port after host';
  if (/[ \\^`{|}]/.test(host)) return 'invalid character in host name';
  if ([host, path, fragment].some((part) => BAD_ESCAPE.test(part))) return 'invalid URL escape';
  return { scheme: scheme.toLowerCase(), hasUser: authority.includes('@'), host, query, fragment };
}

function urlFault(text: string): string | undefined {
  const url = parseUrl(text);
  if (typeof url === 'string') return `url must be a valid URL: ${url}${URL_FORM}`;
  if (url.scheme !== 'https') return `'https' is the only allowed URL scheme${URL_FORM}`;
  if (!url.host) return `host must be specified${URL_FORM}`;
  if (url.hasUser) return 'user information is not permitted in the URL';
  if (url.fragment) return 'fragments are not permitted in the URL';
  return url.query ? 'query parameters are not permitted in the URL' : undefined;
}

const servicePath: Format = (text) => {
  if (text === '/') return undefined;
  if (!text.startsWith('/')) return "must start with a '/'";
  for (const [index, segment] of text.slice(1).replace(/\/$/, '').split('/').entries()) {
    if (segment === '') return `segment[${index}] may not be empty`;
    const fault = dnsSubdomain(segment);
    if (fault) return `segment[${index}]: ${fault}`;
  }
  return undefined;
};
servicePath.mend = (text) => [`/${text}`];

export function checkServiceReference(service: Field): void {
  service.get('name').require();
  service.get('namespace').require();
  service.get('port').or(443).between(1, 65535, 'port is not valid: must be between 1 and 65535, inclusive');
}

export function checkClientConfig(config: Field): void {
  const [url, service] = [config.get('url'), config.get('service')];
  if (url.isSet === service.isSet) {
    const words = 'Required value: exactly one of url or service is required';
    config.refuse(words, undefined, url.isSet ? 'invalid-value' : 'missing-field');
  } else if (service.isSet) {
    checkServiceReference(service);
    service.get('path').ifGiven(servicePath);
  } else {
    // The message leaves the URL out, because it may hold a password or a token.
    const fault = urlFault(url.text);
    if (fault) url.refuse(`Invalid value: ${fault}`);
  }
}

export function checkReviewVersions(versions: Field, whenMissing?: string): void {
  if (!versions.require(whenMissing)) return;
  const seen = new Set<string>();
  let areWellFormed = true;
  for (const version of versions.items) {
    if (seen.has(version.text)) version.invalid('duplicate version');
    else if (!version.must(dns1035Label)) areWellFormed = false;
    seen.add(version.text);
  }
  if (areWellFormed && !REVIEW_VERSIONS.some((known) => seen.has(known))) {
    versions.invalid(`must include at least one of ${REVIEW_VERSIONS.join(', ')}`);
  }
}
