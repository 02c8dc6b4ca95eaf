// Follows pkg/apis/core/validation/validation.go: validateWindowsSecurityContextOptions, validateWindowsHostProcessPod.
import type { Field } from '../field';
import { dnsSubdomain, type Format } from '../formats';
import type { Pod } from './parts';

const NET_BIOS = /^[^\\/:*?"<>|.][^\\/:*?"<>|]{0,14}$/u;
const DOMAIN_LABEL = /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/i;

const credentialSpec: Format = (text) => {
  if (text === '') return 'gmsaCredentialSpec cannot be an empty string';
  return Buffer.byteLength(text) > 64 * 1024 ? 'gmsaCredentialSpec size must be under 64 KiB' : undefined;
};

const userName: Format = (text) => {
  const [user = '', domain, extra] = text.split('\\').reverse();
  if (text === '') return 'runAsUserName cannot be an empty string';
  if (/[^ -~\u0080-\uffff]/.test(text)) return 'runAsUserName cannot contain control characters';
  if (extra !== undefined) return 'runAsUserName cannot contain more than one backslash';
  const fault = (domain === undefined ? undefined : domainFault(domain)) ?? userFault(user);
  return fault && `runAsUserName's ${fault}`;
};

function domainFault(domain: string): string | undefined {
  if (Buffer.byteLength(domain) >= 256) return 'Domain length must be under 256 characters';
  const isValid = NET_BIOS.test(domain) || domain.split('.').every((label) => DOMAIN_LABEL.test(label));
  return isValid ? undefined : "Domain doesn't match the NetBios nor the DNS format";
}

function userFault(user: string): string | undefined {
  if (user === '') return 'User cannot be empty';
  if (Buffer.byteLength(user) > 104) return 'User length must not be longer than 104 characters';
  if (/^[. ]+$/.test(user)) return 'User cannot contain only periods or spaces';
  return /["/:;|=,+*?<>@[\]]/.test(user)
    ? 'User cannot contain the following characters: "/\\:;|=,+*?<>@[]'
    : undefined;
}

const OPTIONS = { gmsaCredentialSpecName: dnsSubdomain, gmsaCredentialSpec: credentialSpec, runAsUserName: userName };

export function checkWindowsOptions(options: Field): void {
  for (const [key, format] of Object.entries(OPTIONS)) if (options.get(key).isSet) options.get(key).must(format);
}

export function checkHostProcess({ spec, containers }: Pod): void {
  const flagOf = (holder: Field): Field => holder.get('securityContext', 'windowsOptions', 'hostProcess');
  const shared = flagOf(spec);
  const flags = containers.map(flagOf).map((own) => (own.isSet ? own : shared));
  const differing = shared.isSet ? flags.filter(({ isTrue }) => isTrue !== shared.isTrue) : [];
  for (const flag of differing) {
    flag.invalid(`pod hostProcess value must be identical if both are specified, was ${shared.isTrue}`);
  }

  const enabled = flags.find(({ isTrue }) => isTrue);
  if (!enabled || differing.length > 0) return;
  if (!flags.every(({ isTrue }) => isTrue)) {
    enabled.invalid('If pod contains any hostProcess containers then all containers must be HostProcess containers');
  }
  const network = spec.get('hostNetwork').or(false);
  if (!network.isTrue) network.invalid('hostNetwork must be true if pod contains any hostProcess containers');
}
