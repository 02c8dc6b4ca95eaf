// Cheap guesses at what a text is. They choose a language or start the server, which does the real reading.

export const KUBECTL_OUTPUT = 'kubectl-output';

const CONFIGURATION = /apiVersion|nameserver|^[ \t]*\[(Resolve\]|global-dns)/m;
const TABLE_HEADER = /\bNAME[ \t]+(STATUS|READY|CAPACITY|PROVISIONER)\b/;
const DESCRIPTION =
  /^[ \t>]*(StorageClass|Access Modes|Reclaim Policy|IsDefaultClass|InternalIP|Roles|Node-Selectors):/m;
const ROW = /Ready\b.{1,200}\sv1\.\d|\s(RWO|ROX|RWX|RWOP)\b|\s\d+\/\d+[ \t]+[A-Z]\w+[ \t]+\d/;
const COMMAND = /\bkubectl[ \t].{0,200}\b(get|describe)\b/;
const FRAGMENT =
  /^[ \t>]*(nodePortAddresses|conntrack|ipvs|resolvConf|containers|dnsConfig|dnsPolicy|accessModes|claimRef|minAvailable|externalTrafficPolicy|volumeBindingMode):/m;
const RESOLVER_LINE = /^(nameserver|search|domain|options|sortlist)[ \t]/m;

export function mayBeConfiguration(text: string): boolean {
  return CONFIGURATION.test(text);
}

export function mayBeManifest(text: string): boolean {
  return /^apiVersion:/m.test(text) && /^kind:/m.test(text);
}

export function holdsKubectlOutput(text: string): boolean {
  return [TABLE_HEADER, DESCRIPTION, ROW].some((telltale) => telltale.test(text));
}

export function mayBeWorthReading(text: string): boolean {
  return (
    mayBeConfiguration(text) ||
    holdsKubectlOutput(text) ||
    [COMMAND, FRAGMENT, RESOLVER_LINE].some((telltale) => telltale.test(text))
  );
}

export function languageOfPasted(text: string): string {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => !/^([#;]|---$|$)/.test(line));
  if (lines.length > 0 && lines.every((line) => RESOLVER_LINE.test(line))) return 'resolvconf';
  if (holdsKubectlOutput(text)) return KUBECTL_OUTPUT;
  if (/^\{\s*("|$)/.test(lines[0] ?? '')) return 'json';
  return /^(apiVersion|kind):/.test(lines[0] ?? '') ? 'yaml' : KUBECTL_OUTPUT;
}
