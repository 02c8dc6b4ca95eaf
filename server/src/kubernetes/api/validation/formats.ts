// The forms of string that many kinds share. One that a single kind uses stands beside its checks.
// Follows staging/src/k8s.io/apimachinery/pkg/util/validation/validation.go: IsDNS1123Subdomain, IsDNS1123Label,
//   IsDNS1035Label, IsQualifiedName, IsValidLabelValue, IsConfigMapKey, IsValidPortName, IsValidPercent.
// Follows staging/src/k8s.io/apimachinery/pkg/api/validation/path/name.go: IsValidPathSegmentName.

/** Gives the server's words for a string that it refuses. */
export interface Format {
  (text: string): string | undefined;
  /** What may have been meant. Those that do not pass either are dropped. */
  mend?(text: string): string[];
  longest?: number;
}

const tooLong = (most: number): string => `must be no more than ${most} characters`;

/** @param source As the server prints it. It must match the whole string. */
export function pattern(source: string, rule: string, examples: readonly string[], most = Infinity): Format {
  const expression = new RegExp(`^(?:${source})$`);
  const shown = examples.map((example) => `'${example}', `).join(' or ');
  const fault = `${rule} (${shown && `e.g. ${shown}`}regex used for validation is '${source}')`;
  const format: Format = (text) => (text.length > most ? tooLong(most) : expression.test(text) ? undefined : fault);
  return Object.assign(format, { longest: most });
}

export const withMending = (format: Format, mend: (text: string) => string[], longest = format.longest): Format =>
  Object.assign((text: string) => format(text), { mend, longest });

const dashed = (text: string, others: RegExp): string => text.replace(others, '-').replace(/^[-_.]+|[-_.]+$/g, '');
const asLabel = (text: string): string[] => [dashed(text.toLowerCase(), /[^a-z0-9-]+/g)];

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const SUBDOMAIN = `${LABEL}(\\.${LABEL})*`;
const NAME_PART = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]';
const ALPHANUMERIC_ENDS = 'start and end with an alphanumeric character';

const rfc1123Label = pattern(
  LABEL,
  `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must ${ALPHANUMERIC_ENDS}`,
  ['my-name', '123-abc'],
  63,
);

export const dnsSubdomain = withMending(
  pattern(
    SUBDOMAIN,
    `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must ${ALPHANUMERIC_ENDS}`,
    ['example.com'],
    253,
  ),
  (text) => [dashed(text.toLowerCase(), /[^a-z0-9.-]+/g)],
);

export const dnsLabel = withMending(
  (text) => {
    const fault = rfc1123Label(text);
    return fault && text.length <= 63 && !dnsSubdomain(text) ? 'must not contain dots' : fault;
  },
  asLabel,
  rfc1123Label.longest,
);

export const dns1035Label = withMending(
  pattern(
    '[a-z]([-a-z0-9]*[a-z0-9])?',
    "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character",
    ['my-name', 'abc-123'],
    63,
  ),
  asLabel,
);

const namePart = pattern(
  NAME_PART,
  `must consist of alphanumeric characters, '-', '_' or '.', and must ${ALPHANUMERIC_ENDS}`,
  ['MyName', 'my.name', '123-abc'],
  63,
);

/** The key of a label, and much else: a name with an optional `prefix/`. */
export const qualifiedName: Format = (text) => {
  const [name = '', prefix, extra] = text.split('/').reverse();
  if (extra !== undefined) {
    return `a qualified name ${namePart('/')} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')`;
  }
  const prefixFault = prefix === '' ? 'must be non-empty' : prefix && dnsSubdomain(prefix);
  if (prefixFault) return `prefix part ${prefixFault}`;
  const nameFault = name === '' ? 'must be non-empty' : namePart(name);
  return nameFault && `name part ${nameFault}`;
};

export const labelValue = withMending(
  pattern(
    `(${NAME_PART})?`,
    `a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and must ${ALPHANUMERIC_ENDS}`,
    ['MyValue', 'my_value', '12345'],
    63,
  ),
  (text) => [dashed(text, /[^\w.-]+/g)],
);

/** The least that any name must be, because it stands in a URL. */
export const pathSegment: Format = (text) => {
  if (text === '.' || text === '..') return `may not be '${text}'`;
  const character = /[/%]/.exec(text)?.[0];
  return character && `may not contain '${character}'`;
};

const keyCharacters = pattern(
  '[-._a-zA-Z0-9]+',
  "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
  ['key.name', 'KEY_NAME', 'key-name'],
  253,
);

/** A key of a ConfigMap or a Secret. */
export const configKey: Format = (text) => {
  if (text === '.' || text === '..') return `must not be '${text}'`;
  return keyCharacters(text) ?? (text.startsWith('..') ? "must not start with '..'" : undefined);
};

export const portName = withMending(
  (text) => {
    if (text.length > 15) return tooLong(15);
    if (!/^[-a-z0-9]+$/.test(text)) return 'must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)';
    if (!/[a-z]/.test(text)) return 'must contain at least one letter (a-z)';
    if (text.includes('--')) return 'must not contain consecutive hyphens';
    return /^-|-$/.test(text) ? 'must not begin or end with a hyphen' : undefined;
  },
  asLabel,
  15,
);

export const percent = pattern('[0-9]+%', "a valid percent string must be a numeric string followed by an ending '%'", [
  '1%',
  '93%',
]);
