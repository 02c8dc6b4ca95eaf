// The keys that a chart takes at a path of its values.
import { at, isMap, stringAt, type Path, type Value } from '../../data';
import { DEFAULTS_FILE } from '../../render/helm/chart';
import { readsOf } from '../../render/helm/values/chart-reads';
import { chartsAbove, dataIn, type ChartTree } from '../../render/helm/values/chart-tree';
import { EACH, keysRead, readsAt, readsBelow, wholeReadsOver } from '../../render/helm/values/reads';
import { schemaOf } from '../../render/helm/values/schema-files';
import { secretReadsOf } from '../../render/helm/values/secret-reads';
import { quote } from '../../model/wording';
import { secretSpansIn } from '../../secrets/in-document';
import { HIDDEN } from '../../secrets/redact';
import { parseDocument } from '../../syntax/document';
import { splitDocuments } from '../../syntax/split';
import { lineStart } from '../../syntax/text';
import { descend } from '../../syntax/tree';
import { schemaKeys } from './schema-keys';

export interface ValuesKey {
  key: string;
  detail?: string;
  documentation?: string;
  /** It holds other keys. */
  isMap?: boolean;
  /** Neither the defaults nor a schema have it. */
  isOnlyRead?: boolean;
}

const MOST_COMMENT_LINES = 20;

/** Those of the defaults first, in their order, then those of the schema, then those that only templates name. */
export function keysAt(tree: ChartTree, fullPath: Path): ValuesKey[] {
  const keys = new Map<string, ValuesKey>();
  const add = (found: ValuesKey): void => {
    const { detail = found.detail, documentation = found.documentation, isMap } = keys.get(found.key) ?? {};
    keys.set(found.key, { ...(keys.get(found.key) ?? found), detail, documentation, isMap: isMap ?? found.isMap });
  };
  const isSecret = (key: string, value: Value): boolean =>
    Boolean(value) &&
    value !== true &&
    (secretSpansIn(`${key}: ${JSON.stringify(value)}`).length > 0 ||
      wholeReadsOver([secretReadsOf(tree)], [...fullPath, key]).length > 0);
  const above = chartsAbove(tree, fullPath);
  // A chart's globals are also those of its subcharts.
  const own = above.at(-1)!.path;
  const places = own[0] === 'global' ? tree.charts.map((chart) => ({ chart, path: own })) : above;
  for (const { chart, path } of places) {
    // The first item of a list shows what the others hold.
    const inDefaults = path.map((step) => (typeof step === 'number' ? 0 : step));
    const defaults = at(dataIn(chart.source, DEFAULTS_FILE), ...inDefaults);
    const comments = commentsAt(chart.source?.read(DEFAULTS_FILE) ?? '', inDefaults);
    for (const [key, value] of Object.entries(isMap(defaults) ? defaults : {})) {
      add({
        key,
        detail: !isMap(value) && isSecret(key, value) ? HIDDEN : summaryOf(value),
        documentation: comments.get(key),
        isMap: value === null ? undefined : isMap(value),
      });
    }
  }
  for (const { chart, path } of places) {
    for (const [key, schemas] of schemaKeys(schemaOf(chart.source)?.data, path)) {
      const said = (keyword: string): string | undefined => schemas.map((one) => stringAt(one, keyword)).find(Boolean);
      const type = said('type');
      add({
        key,
        detail: type,
        documentation: said('description') ?? said('title'),
        isMap: type ? type === 'object' : undefined,
      });
    }
  }
  const { certain } = readsOf(tree);
  const reads = places.flatMap(({ chart, path }) => readsAt([certain], [...chart.keys, ...path], [EACH]));
  for (const key of keysRead(reads)) {
    add({
      key,
      detail: 'read by a template',
      isOnlyRead: true,
      isMap: keysRead(readsBelow(reads, key, [])).length > 0,
    });
  }
  return [...keys.values()];
}

function summaryOf(value: Value): string | undefined {
  return isMap(value) && Object.keys(value).length > 0 ? 'map' : value === null ? undefined : quote(value);
}

/** The comment that stands right above each key of a map. */
function commentsAt(whole: string, path: Path): Map<string, string | undefined> {
  const { text, root } = splitDocuments(whole)
    .map((piece) => parseDocument(piece.text))
    .find(({ value }) => isMap(value)) ?? { text: '' };
  const slot = root && descend(root, path);
  const entries = slot?.node.type === 'map' && slot.missing.length === 0 ? slot.node.entries : [];
  return new Map(entries.map(({ name, key }) => [name, commentAbove(text, key.start)]));
}

function commentAbove(text: string, offset: number): string | undefined {
  const lines: string[] = [];
  const column = offset - lineStart(text, offset);
  for (
    let end = lineStart(text, offset);
    end > 0 && lines.length < MOST_COMMENT_LINES;
    end = lineStart(text, end - 1)
  ) {
    const line = text.slice(lineStart(text, end - 1), end).trimEnd();
    // One that is indented further belongs to the entry above.
    if (line.search(/\S/) > column || !line.trimStart().startsWith('#')) break;
    lines.unshift(line.replace(/^\s*#+ ?(?:-- |@param \S+ )?/, ''));
  }
  return lines.join('\n').trim() || undefined;
}
