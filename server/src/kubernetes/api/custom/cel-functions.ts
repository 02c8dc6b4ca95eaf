// Kubernetes' libraries for CEL. A format is held as its name, and a quantity in thousandths.
// Follows staging/src/k8s.io/apiserver/pkg/cel/library/lists.go: Lists.
// Follows staging/src/k8s.io/apiserver/pkg/cel/library/regex.go: Regex.
// Follows staging/src/k8s.io/apiserver/pkg/cel/library/quantity.go: Quantity.
// Follows staging/src/k8s.io/apiserver/pkg/cel/library/format.go: Format.
import type { CelFunc, CelInput, CelList, CelType, CelValue } from '@bufbuild/cel';
import { parseQuantity } from '../../quantity';
import { dns1035Label, dnsLabel, dnsSubdomain, labelValue, qualifiedName, type Format } from '../validation/formats';
import { fail, giveUp, type Library } from './cel-library';
import { ADDRESSES, URLS } from './cel-network';
import { cel } from '../../../libraries';
import { findAll } from './regex';
import { formatTest, isGoDuration } from './string-formats';

function keyOf(value: CelValue | undefined): string {
  if (cel().isCelList(value)) return `[${Array.from(value, keyOf).join()}]`;
  if (cel().isCelMap(value))
    return `{${Array.from(value, (entry) => entry.map(keyOf).join(':'))
      .sort()
      .join()}}`;
  if (typeof value === 'object' && value !== null) giveUp();
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

const keysOf = (list: CelList): string[] => Array.from(list, keyOf);
const ordered = (list: CelList): (bigint | number | string)[] =>
  Array.from(list, (item) => (typeof item === 'object' || typeof item === 'boolean' ? giveUp() : item));
const compare = <T>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : 0);

function containsAll(list: CelList, wanted: CelList): boolean {
  const keys = new Set(keysOf(list));
  return keysOf(wanted).every((key) => keys.has(key));
}

const LISTS: Library = {
  'list.isSorted()': (list: CelList) => ordered(list).every((item, at, all) => at === 0 || all[at - 1]! <= item),
  'list.sum()': (list: CelList) => (list.size === 0 ? 0n : (ordered(list) as number[]).reduce((a, b) => a + b)),
  'list.min()': (list: CelList) => ordered(list).sort(compare)[0] ?? fail('min called on empty list'),
  'list.max()': (list: CelList) => ordered(list).sort(compare).at(-1) ?? fail('max called on empty list'),
  'list.indexOf(dyn)': (list: CelList, item: CelValue) => BigInt(keysOf(list).indexOf(keyOf(item))),
  'list.lastIndexOf(dyn)': (list: CelList, item: CelValue) => BigInt(keysOf(list).lastIndexOf(keyOf(item))),
  'list.distinct()': (list: CelList) => [...new Map(Array.from(list, (item) => [keyOf(item), item])).values()],
  'list.sort()': (list: CelList) => ordered(list).sort(compare),
  'list.reverse()': (list: CelList) => [...list].reverse(),
  'list.flatten()': (list: CelList) => [...list].flatMap((item) => (cel().isCelList(item) ? [...item] : [item])),
  ':sets.contains(list,list)': containsAll,
  ':sets.equivalent(list,list)': (a: CelList, b: CelList) => containsAll(a, b) && containsAll(b, a),
  ':sets.intersects(list,list)': (a: CelList, b: CelList) => {
    const keys = new Set(keysOf(a));
    return keysOf(b).some((key) => keys.has(key));
  },
  ':__keys__(dyn)': (all: CelValue) =>
    cel().isCelMap(all) ? [...all.keys()] : Array.from(all as CelList, (_, index) => BigInt(index)),
};

const OPTIONALS: Library = {
  ':optional.of(dyn)': (value: CelValue) => [value],
  ':optional.none()': () => [],
  'list.hasValue()': (optional: CelList) => optional.size > 0,
  'list.value()': (optional: CelList) => (optional.size > 0 ? optional.get(0) : fail('optional.none() dereference')),
  ':__lookup__(list,dyn)': (optional: CelList, key: string | bigint) => {
    if (optional.size === 0) return [];
    const from = optional.get(0);
    const found = cel().isCelMap(from) ? from.get(key) : cel().isCelList(from) ? from.get(Number(key)) : giveUp();
    return found === undefined ? [] : [found];
  },
};

const REGEX: Library = {
  'string.find(string)': (text: string, pattern: string) => (findAll(pattern, text) ?? giveUp())[0] ?? '',
  'string.findAll(string)': (text: string, pattern: string) => findAll(pattern, text) ?? giveUp(),
  'string.findAll(string,int)': (text: string, pattern: string, most: bigint) =>
    (findAll(pattern, text) ?? giveUp()).slice(0, most < 0 ? undefined : Number(most)),
};

function quantity(text: string): bigint {
  const parsed = parseQuantity(text);
  if ('refusal' in parsed) fail(parsed.refusal);
  // Thousandths would round these.
  return /[nu]$|[eE]-|\.\d{4}|\.\d+m$/.test(text) ? giveUp() : parsed.milli;
}

const QUANTITIES: Library = {
  ':isQuantity(string)': (text: string) => text === text.trim() && 'milli' in parseQuantity(text),
  ':quantity(string)': quantity,
  'int.isGreaterThan(int)': (a: bigint, b: bigint) => a > b,
  'int.isLessThan(int)': (a: bigint, b: bigint) => a < b,
  'int.compareTo(int)': (a: bigint, b: bigint) => BigInt(compare(a, b)),
  ':sign(int)': (milli: bigint) => BigInt(compare(milli, 0n)),
  'int.sign()': (milli: bigint) => BigInt(compare(milli, 0n)),
  'int.isInteger()': (milli: bigint) => milli % 1000n === 0n,
  'int.asInteger()': (milli: bigint) => (milli % 1000n === 0n ? milli / 1000n : giveUp()),
  'int.asApproximateFloat()': (milli: bigint) => Number(milli) / 1000,
};

/** Lets pass a text that Go may convert to a type. The library's own errors cannot tell that from its gaps. */
const convertible = (type: string, mayConvert: (text: string) => boolean) => (value: CelValue) =>
  typeof value !== 'string' || mayConvert(value) ? value : fail(`type conversion error from 'string' to '${type}'`);

const CONVERSIONS: Library = {
  ':__as_duration__(dyn)': convertible('google.protobuf.Duration', isGoDuration),
  ':__as_timestamp__(dyn)': convertible('google.protobuf.Timestamp', (text) => /^\d{4}-\d\d-\d\dT\d/.test(text)),
  ':__as_int__(dyn)': convertible('int', (text) => /^[-+]?\d+$/.test(text)),
  ':__as_double__(dyn)': convertible('double', (text) => /^[-+]?([\d._]+(e[-+]?[\d_]+)?$|0x|inf|nan)/i.test(text)),
};

const asPrefix =
  (format: Format): Format =>
  (text) =>
    format(text.replace(/.-$/s, 'a'));
const openApi =
  (name: string): Format =>
  (text) =>
    formatTest(name, 0)!(text) ? undefined : `invalid ${name}`;

const FORMATS: Record<string, Format> = {
  dns1123Label: dnsLabel,
  dns1123Subdomain: dnsSubdomain,
  dns1035Label,
  dns1123LabelPrefix: asPrefix(dnsLabel),
  dns1123SubdomainPrefix: asPrefix(dnsSubdomain),
  dns1035LabelPrefix: asPrefix(dns1035Label),
  qualifiedName,
  labelValue,
  ...Object.fromEntries(['uri', 'uuid', 'byte', 'date', 'datetime'].map((name) => [name, openApi(name)])),
};

const NAMED_FORMATS: Library = {
  ...Object.fromEntries(Object.keys(FORMATS).map((name) => [`:format.${name}()`, () => name])),
  ':format.named(string)': (name: string) => (Object.hasOwn(FORMATS, name) ? [name] : []),
  'string.validate(string)': (name: string, text: string) => {
    const fault = FORMATS[name]!(text);
    return fault === undefined ? [] : [[fault]];
  },
};

export function kubernetesFunctions(): CelFunc[] {
  const { celFunc, celMethod, CelScalar, listType } = cel();
  const { DYN, INT, STRING } = CelScalar;
  const types: Record<string, CelType> = { dyn: DYN, int: INT, string: STRING, list: listType(DYN) };
  const all = {
    ...LISTS,
    ...OPTIONALS,
    ...REGEX,
    ...URLS,
    ...QUANTITIES,
    ...ADDRESSES,
    ...NAMED_FORMATS,
    ...CONVERSIONS,
  };
  return Object.entries(all).map(([signature, body]) => {
    const [, target, name, written] = /^(?::|(\w+)\.)(.+)\((.*)\)$/.exec(signature)!;
    const parameters = written ? written.split(',').map((type) => types[type]!) : [];
    const call = body as (...args: unknown[]) => CelInput;
    if (!target) return celFunc(name!, parameters, DYN, call);
    return celMethod(name!, types[target]!, parameters, DYN, function (...args) {
      return call(this, ...args);
    });
  });
}
