// Follows pkg/apis/certificates/validation/validation.go: ValidateCertificateSigningRequestCreate.
// Follows pkg/apis/core/validation/names.go: ValidateSignerName.
import { faultInRequest } from '../certificate-request';
import { mustBeUnique, type Field } from '../field';
import { dnsLabel, dnsSubdomain, pathSegment, type Format } from '../formats';
import { defineKinds } from '../kind-checks';

const USAGES = [
  'any',
  'cert sign',
  'client auth',
  'code signing',
  'content commitment',
  'crl sign',
  'data encipherment',
  'decipher only',
  'digital signature',
  'email protection',
  'encipher only',
  'ipsec end system',
  'ipsec tunnel',
  'ipsec user',
  'key agreement',
  'key encipherment',
  'microsoft sgc',
  'netscape sgc',
  'ocsp signing',
  's/mime',
  'server auth',
  'signing',
  'timestamping',
];

function faultInLabels(name: string, format: Format): string | undefined {
  const label = name.split('.').find(format);
  return label === undefined ? undefined : `validating label ${JSON.stringify(label)}: ${format(label)}`;
}

const signerName: Format = (text) => {
  if (text === 'kubernetes.io/legacy-unknown') return 'the legacy signerName is not allowed via this API version';
  const [domain = '', path, extra] = text.split('/');
  if (path === undefined || extra !== undefined) {
    return "must be a fully qualified domain and path of the form 'example.com/signer-name'";
  }
  if (domain.length > 253) return 'may not be more than 253 bytes';
  if (!domain.includes('.')) return 'should be a domain with at least two segments separated by dots';
  return faultInLabels(domain, dnsLabel) ?? faultInLabels(path, dnsSubdomain);
};

function checkSigningRequest(signingRequest: Field): void {
  if (signingRequest.get('apiVersion').text !== 'certificates.k8s.io/v1') return;
  const spec = signingRequest.get('spec');
  const [signer, usages, request] = [spec.get('signerName'), spec.get('usages'), spec.get('request')];
  if (signer.require() && signer.atMostBytes(571)) signer.must(signerName);
  spec.get('expirationSeconds').or(600).atLeast(600, 'may not specify a duration less than 600 seconds (10 minutes)');
  usages.require();
  mustBeUnique(usages.items.filter((usage) => usage.oneOf(USAGES)));
  // The value is never shown: a private key may have been pasted here.
  const fault = faultInRequest(request.text);
  if (fault && !Array.isArray(request.value)) request.refuse(`Invalid value: ${fault}`);
}

export default defineKinds({
  'CertificateSigningRequest.certificates.k8s.io': { name: pathSegment, check: checkSigningRequest },
});
