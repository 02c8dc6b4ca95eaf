// `apiVersion` and `kind`, each narrowed by the other.
import { isUnknown } from '../../data';
import { definitionFor } from '../../predictions/api/definitions';
import { columnOf, lineBreakOf, lineStart } from '../../syntax/text';
import type { PlacedCompletion } from '../completion';
import { placeKey } from './keys';
import { kindsOnOffer, shippedKindsFor } from './kinds';
import type { KindName } from '../../kubernetes/api/custom/published';
import { placeInline, placeLines, spell } from './placing';
import { keysAt, schemaAt, type Site } from './site';
import { objectLines } from './skeleton';
import { afterMark } from '../../syntax/byte-order-mark';

const HEADING = ['apiVersion', 'kind'];
const COMMON_KEYS = [...HEADING, 'metadata', 'spec'];
/** Files that other programs read, which can be empty or hold an `apiVersion` of their own. */
const OTHER_FILE =
  /\/(Chart|kustomization|([^/]*[.-])?values([.-][^/]*)?|(docker-)?compose[^/]*|\.[^/]*|\.github\/.*)\.ya?ml$|\.conf$/i;

/** Whether a document whose kind is not known may be the start of an object. */
function mayBecomeObject(site: Site, kinds: KindName[]): boolean {
  const { uri, text, json, apiVersion, kind, isPatch } = site;
  if (OTHER_FILE.test(uri) && !isPatch) return false;
  if (kinds.some((known) => known.apiVersion === apiVersion || known.kind === kind)) return true;
  const keys = keysAt(site, []);
  if (apiVersion !== undefined || kind !== undefined || keys.some((key) => !COMMON_KEYS.includes(key))) return false;
  // A blank document is what the rest of its file is.
  return keys.length > 0 || text.includes('apiVersion') || (!json && !/^[^#\n]*:/m.test(text));
}

/** In a document that has nothing else yet, a kind brings its `apiVersion` and its required fields. */
function kindCompletion(site: Site, { apiVersion, kind }: KindName): PlacedCompletion {
  const { caret, text, context, isPatch } = site;
  const plain = { label: kind, detail: apiVersion, ...placeInline(site, spell(site, kind), kind) };
  if (caret.bracket) return plain;
  const line = lineStart(text, caret.span.start);
  const keyStart = line + Math.max(0, text.slice(line, caret.span.start).search(/["']?kind/));
  const column = columnOf(text, keyStart) - (line === 0 ? afterMark(text) : 0);
  const written = keysAt(site, []);
  const heading = `apiVersion: ${apiVersion}${lineBreakOf(text)}${' '.repeat(column)}`;
  const lacksVersion = !written.includes('apiVersion') && site.apiVersion === undefined;
  const alsoEdits = lacksVersion ? [{ start: keyStart, end: keyStart, text: heading }] : undefined;

  const isBare = written.every((key) => HEADING.includes(key));
  const root = isBare ? schemaAt({ definition: definitionFor(apiVersion, kind, context) }, []) : undefined;
  const body = root ? objectLines(root, isPatch ? Object.keys(root.properties ?? {}).filter(isBody) : []) : [];
  return { ...plain, ...placeLines(site, caret.span, [spell(site, kind), ...body], column), alsoEdits };
}

const isBody = (key: string): boolean => key !== 'metadata';

function firstOfEach(kinds: KindName[], nameOf: (known: KindName) => string): KindName[] {
  const seen = new Set<string>();
  return kinds.filter((known) => !seen.has(nameOf(known)) && seen.add(nameOf(known)));
}

export function headingCompletions(site: Site): PlacedCompletion[] {
  const { caret, definition, apiVersion, kind } = site;
  const isOnKey = caret.path.length === 0 && !definition;
  const field = caret.role === 'value' && caret.path.length === 1 ? String(caret.path[0]) : '';
  if (!isOnKey && !HEADING.includes(field)) return [];
  const kinds = [...kindsOnOffer(site.context), ...shippedKindsFor(site, site.context)];
  if (!mayBecomeObject(site, kinds)) return [];
  if (isOnKey) {
    const missing = HEADING.filter((key) => !keysAt(site, []).includes(key));
    return missing.map((key) => ({ label: key, sort: 'key', ...placeKey(site, key, { type: 'string' }) }));
  }
  if (field === 'kind') {
    const fitting = kinds.filter((known) => !apiVersion || isUnknown(apiVersion) || known.apiVersion === apiVersion);
    const groupAndKind = (known: KindName): string => `${known.apiVersion.split('/').at(-2)} ${known.kind}`;
    return firstOfEach(fitting, groupAndKind)
      .toSorted((a, b) => a.kind.localeCompare(b.kind))
      .map((known) => kindCompletion(site, known));
  }
  const fitting = kinds.filter((known) => !kind || isUnknown(kind) || known.kind === kind);
  return firstOfEach(fitting, (known) => known.apiVersion).map(({ apiVersion: label }) => ({
    label,
    ...placeInline(site, spell(site, label), label),
  }));
}
