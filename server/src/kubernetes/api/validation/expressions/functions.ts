// The functions of Kubernetes' CEL.
// Follows staging/src/k8s.io/apiserver/pkg/cel/environment/base.go: MustBaseEnvSet, DefaultCompatibilityVersion.
import type { Version } from '../../../version';
import { BOOL, DYN, INT, STRING, type Type } from './types';

const words = (...lines: string[]): string[] => lines.join(' ').split(' ');

/** A later version may have functions that the table lacks. */
const NEWEST: Version = 34;

/** By the first version that takes them in a new expression, which is one after the version that brought them. */
const FUNCTIONS: [Version, string[]][] = [
  [
    0,
    words(
      'size type dyn bool bytes double int uint string duration timestamp contains startsWith endsWith matches',
      'getFullYear getMonth getDate getDayOfMonth getDayOfWeek getDayOfYear getHours getMinutes getSeconds getMilliseconds',
      'charAt indexOf lastIndexOf lowerAscii upperAscii replace split substring trim join format quote find findAll',
      'isSorted sum min max equivalent intersects of ofNonZeroValue none hasValue value or orValue optMap optFlatMap',
      'url isURL getScheme getHost getHostname getPort getEscapedPath getQuery',
      'quantity isQuantity sign isGreaterThan isLessThan compareTo asApproximateFloat asInteger isInteger add sub',
      'path group serviceAccount resource subresource namespace name check errored error allowed reason',
      'fieldSelector labelSelector escapeKey bind all exists exists_one existsOne',
      // Device selectors have had these from the start.
      'semver isSemver major minor patch',
      // These come after 1.34, which is also the version assumed for a cluster that may be later.
      'first last unwrap unwrapOpt slice flatten sort sortBy range reverse distinct includes',
    ),
  ],
  [
    31,
    words(
      'ip isIP family isCanonical isUnspecified isLoopback isLinkLocalMulticast isLinkLocalUnicast isGlobalUnicast',
      'cidr isCIDR containsIP containsCIDR prefixLength masked',
    ),
  ],
  [
    32,
    words(
      'named validate dns1123Label dns1123Subdomain dns1035Label dns1123LabelPrefix dns1123SubdomainPrefix',
      'dns1035LabelPrefix qualifiedName labelValue uri uuid byte date datetime',
    ),
  ],
  [33, words('transformList transformMap transformMapEntry')],
];

const SINCE = new Map(FUNCTIONS.flatMap(([version, names]) => names.map((name) => [name, version])));

export function isFunction(name: string, version: Version): boolean {
  return version > NEWEST || version >= (SINCE.get(name) ?? Infinity);
}

/** Types, and the first parts of dotted names such as `sets.contains`. */
export const GLOBAL_NAMES = new Set(
  words(
    'bool bytes double dyn int uint string list map type null_type optional_type google kubernetes net Object JSONPatch',
    'cel format ip jsonpatch lists optional sets strings',
  ),
);

/** Macros that the parser leaves as calls. Their leading arguments declare variables. */
export const BINDING_MACROS = new Set(
  words('all exists exists_one existsOne transformList transformMap transformMapEntry optFlatMap sortBy bind'),
);

const STRING_TESTS = words('contains startsWith endsWith matches');
const COMPARISONS = words('_<_ _<=_ _>_ _>=_');
const LOGIC = words('_&&_ _||_ !_');
const ARITHMETIC = words('_+_ _-_ _*_ _/_ _%_');
const TESTS = new Set([...STRING_TESTS, ...COMPARISONS, ...LOGIC, '_==_', '_!=_', '@in']);

const isAmong = (type: Type | undefined, ...kinds: Type['kind'][]): boolean =>
  !type || type.kind === 'dyn' || kinds.includes(type.kind);

const isAlike = (left = DYN, right = DYN): boolean => left.kind === 'dyn' || isAmong(right, left.kind);

/** @param operands With the receiver first. */
export function hasOverload(name: string, operands: Type[]): boolean {
  const [first, second, third] = operands;
  const allAmong = (...kinds: Type['kind'][]): boolean => operands.every((type) => isAmong(type, ...kinds));
  if (LOGIC.includes(name)) return allAmong('bool');
  if (STRING_TESTS.includes(name)) return first?.kind === 'dyn' || allAmong('string');
  if (COMPARISONS.includes(name)) {
    return allAmong('int', 'uint', 'double') || (allAmong('string', 'bytes', 'bool') && isAlike(first, second));
  }
  if (name === '_==_' || name === '_!=_' || ARITHMETIC.includes(name)) return isAlike(first, second);
  if (name === '_?_:_') return isAmong(first, 'bool') && isAlike(second, third);
  if (name === '@in') return isAmong(second, 'map') || (second?.kind === 'list' && isAlike(first, second.item));
  if (name === '_[_]') return isAmong(first, 'list', 'map');
  return name !== 'size' || isAmong(first, 'string', 'bytes', 'list', 'map');
}

export function resultOf(name: string, operands: Type[]): Type {
  if (TESTS.has(name)) return BOOL;
  if (name === 'size' || name === 'int') return INT;
  if (name === 'string') return STRING;
  if (name === '_[_]' && operands[1]?.kind !== 'dyn') return operands[0]?.item ?? DYN;
  const isPlainSum = name === '_+_' && operands.every(({ kind }) => kind === 'string' || kind === 'int');
  return isPlainSum ? operands[0]! : DYN;
}
