import { at, isMap, isUnknown, stringAt, type Path, type Span, type Value } from '../../data';
import { schemaUnder, type Definition, type Schema } from '../../kubernetes/api/schema';
import { typeSchema } from '../../kubernetes/api/built-in';
import type { Context } from '../../model/rule';
import { definitionFor } from '../../predictions/api/definitions';
import type { Caret } from '../../syntax/caret/outline';
import { documentAround, readOutline } from '../../syntax/caret/read';
import { editValue } from '../../syntax/edit';
import { isJson } from '../../syntax/split';
import { kindsOnOffer } from './kinds';

/** The cursor's place in a Kubernetes object. */
export interface Site {
  uri: string;
  /** Of the whole file. */
  text: string;
  json: boolean;
  context: Context;
  /** Its path counts from the object. */
  caret: Caret;
  /** The object, as far as it can be made out. */
  data: Value;
  /** Where the keys or dashes beside the caret stand, if there are any. */
  column?: number;
  apiVersion?: string;
  kind?: string;
  definition?: Definition;
  /** It need not have its required fields. */
  isPatch: boolean;
}

type Source = Pick<Site, 'uri' | 'text' | 'context' | 'isPatch'>;

const INLINE_PATCH = /^(spec\.)?(patches\.\d+\.patch|patchesStrategicMerge\.\d+|patchesJson6902\.\d+\.patch)$/;

export function siteAt(source: Source, offset: number): Site | undefined {
  return siteIn(source, documentAround(source.text, offset), offset);
}

/** @param target What an inline patch is aimed at. */
function siteIn(source: Source, part: Span, offset: number, target?: Value): Site | undefined {
  const outline = readOutline(source.text, part, offset);
  let { caret, data } = outline;
  if (!caret) return undefined;
  if (caret.role === 'text') {
    if (target !== undefined || !INLINE_PATCH.test(caret.path.join('.'))) return undefined;
    const aim = at(data, ...caret.path.slice(0, -1), 'target') ?? null;
    return siteIn({ ...source, isPatch: true }, caret.span, offset, aim);
  }
  const column = outline.columnOf(at(data, ...caret.path));
  let [apiVersion, kind] = [stringAt(data, 'apiVersion'), stringAt(data, 'kind')];
  if (kind?.endsWith('List') && caret.path[0] === 'items' && caret.path.length > 1) {
    data = at(data, ...caret.path.slice(0, 2)) ?? null;
    caret = { ...caret, path: caret.path.slice(2) };
    // The items of a typed list may leave both out.
    apiVersion = stringAt(data, 'apiVersion') ?? (kind === 'List' ? undefined : apiVersion);
    kind = stringAt(data, 'kind') ?? (kind.replace(/List$/, '') || undefined);
  } else if (Array.isArray(data)) {
    const mounted = target ? mountOperation(data, caret) : undefined;
    if (!mounted) return undefined;
    ({ caret, data } = mounted);
  }
  const { text, context } = source;
  const typed = (key: string): string | undefined => (caret.path.join() === key && caret.word) || undefined;
  const meant = kind ?? typed('kind') ?? stringAt(target, 'kind');
  const definition = findDefinition(apiVersion ?? typed('apiVersion'), meant, context);
  const json = isJson(text.slice(part.start, offset) + '"') && caret.bracket !== undefined;
  return { ...source, json, caret, data, column, apiVersion, kind, definition };
}

/** Puts the value of a JSON patch's operation where its path points. */
function mountOperation(operations: Value[], caret: Caret): Pick<Site, 'caret' | 'data'> | undefined {
  const [index = 0, key, ...rest] = caret.path;
  const pointer = stringAt(operations, index, 'path');
  if (key !== 'value' || !pointer?.startsWith('/')) return undefined;
  const path = pointer
    .split('/')
    .slice(1)
    .map((step) => (/^(\d+|-)$/.test(step) ? 0 : step.replaceAll('~1', '/').replaceAll('~0', '~')));
  const data = editValue({}, { op: 'set', path, value: at(operations, index, 'value') ?? null });
  return { caret: { ...caret, path: [...path, ...rest] }, data };
}

/** An `apiVersion` that is missing, or that a template decides, is taken to be the kind's best. */
function findDefinition(written: string | undefined, kind: string | undefined, context: Context): Site['definition'] {
  if (!kind) return undefined;
  const isGiven = written !== undefined && !isUnknown(written);
  const apiVersion = isGiven ? written : kindsOnOffer(context).find((known) => known.kind === kind)?.apiVersion;
  return apiVersion === undefined ? undefined : definitionFor(apiVersion, kind, context);
}

/** Every object has these, whatever its CRD lists. */
function rootSchema({ schema }: Definition): Schema {
  if (schema.name) return schema;
  const { apiVersion = { type: 'string' }, kind = { type: 'string' } } = schema.properties ?? {};
  const own = { apiVersion, kind, metadata: typeSchema('meta.v1.ObjectMeta') };
  return { ...schema, properties: Object.assign(Object.create(null), own, schema.properties, own) };
}

export function schemaAt({ definition }: Pick<Site, 'definition'>, path: Path): Schema | undefined {
  return definition && path.reduce<Schema | undefined>(schemaUnder, rootSchema(definition));
}

export function keysAt({ data }: Pick<Site, 'data'>, path: Path): string[] {
  const value = at(data, ...path);
  return isMap(value) ? Object.keys(value) : [];
}
