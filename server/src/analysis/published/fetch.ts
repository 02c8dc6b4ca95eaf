// Gets the definitions that a project lacks: from its downloaded charts, its `$schema` comments and its catalogues.
import pLimit from 'p-limit';
import { mapAt, type ValueMap } from '../../data';
import { projectOf } from '../../files/boundary';
import { servedBy } from '../../kubernetes/api/custom/definition';
import { catalogPath, describes, type KindName } from '../../kubernetes/api/custom/published';
import type { FileObject } from '../../model/file-object';
import { isFileUri, pathOf } from '../../model/uris';
import { tallied, counted } from '../../model/wording';
import { customKindsBeside } from '../../predictions/api/custom';
import { typeOf } from '../../predictions/api/type-of';
import { otherReaderOf } from '../../predictions/api/extent';
import { isOwnApi } from '../../predictions/api/own-apis';
import { readDocument } from '../../syntax/document';
import type { Workspace } from '../workspace';
import { isWebAddress, shownAddress } from './catalogs';
import { keepFetched, readFetched } from './fetched';
import { schemaCommentsIn } from './schema-comments';
import { LARGEST_SCHEMA, parseSchema } from './schema-file';

const AT_ONCE = 6;
const FRESH_FOR = 24 * 60 * 60 * 1000;
const MOST_COMMENTS = 3;

/** Gives undefined if the server has no such file, and throws if it cannot tell. */
export type Download = (url: string, mostBytes: number) => Promise<string | undefined>;

export interface FetchedDefinition extends KindName {
  /** It has `failed` if a catalogue that the user chose gave no answer. Other sources are only worth a try. */
  outcome: 'downloaded' | 'cached' | 'missing' | 'failed';
  from?: string;
  reason?: string;
}

export interface FetchedDefinitions {
  results: FetchedDefinition[];
  /** Unset if no definition was needed. */
  summary?: string;
}

interface Source {
  url: string;
  isChosen: boolean;
}

const keyOf = ({ apiVersion, kind }: KindName): string => `${apiVersion} ${kind}`;

/** Call it once the builds are rendered, so that it sees the kinds and the CRDs that charts write. */
export async function fetchDefinitionsOf(
  workspace: Workspace,
  download: Download,
  onFetched: (fetched: FetchedDefinition) => void = () => {},
): Promise<FetchedDefinitions> {
  const { view, published } = workspace;
  const projects = view.roots.filter(isFileUri).map((root) => projectOf(view.disk, pathOf(root)).top);
  if (projects.length === 0) return { results: [] };
  await keepChartDefinitions(workspace, projects);
  const sourcesFor = sourcesIn(workspace);
  const results = await Promise.all(
    kindsWithNoCrd(workspace)
      .map((name) => ({ name, sources: sourcesFor(name) }))
      .flatMap(({ name, sources }) => (sources ? { name, sources } : []))
      .map(
        limited(async ({ name, sources }) => {
          const result = await fetchOne(projects, name, sources, download);
          // A kind that is defined already is not missing, though a chosen catalogue lacks it.
          if (result.outcome === 'missing' && published.atHand(name).length > 0) return [];
          onFetched(result);
          return [result];
        }),
      ),
  );
  published.reload();
  return { results: results.flat(), summary: summaryOf(results.flat()) };
}

function limited<In, Out>(work: (input: In) => Promise<Out>): (input: In) => Promise<Out> {
  const limit = pLimit(AT_ONCE);
  return (input) => limit(work, input);
}

function summaryOf(results: readonly FetchedDefinition[]): string | undefined {
  if (results.length === 0) return undefined;
  const count = (wanted: FetchedDefinition['outcome']): number =>
    results.filter(({ outcome }) => outcome === wanted).length;
  const advice = count('missing') > 0 ? ' List the CRDs of those not found under "crds" in .leadline.yaml.' : '';
  const rest = tallied({ 'already here': count('cached'), 'not found': count('missing'), failed: count('failed') });
  return `${counted(count('downloaded'), 'definition')} downloaded${rest}.${advice}`;
}

/** A chart's CRDs are in sight only while it is rendered. The copies serve the editor, and a check of one folder. */
async function keepChartDefinitions({ builds, files, view }: Workspace, projects: readonly string[]): Promise<void> {
  const snapshot = view.snapshot();
  for (const build of builds.all) {
    const crds = files.get(build.id)?.definitions ?? [];
    const [chart] = crds.length > 0 ? (build.charts?.(snapshot) ?? []) : [];
    if (!chart) continue;
    for (const { version, ...name } of crds.flatMap((crd) => servedBy(wholeData(crd)))) {
      const schema = mapAt(version, 'schema', 'openAPIV3Schema');
      if (!schema || !catalogPath(name)) continue;
      const named = { ...schema, 'x-kubernetes-group-version-kind': [{ kind: name.kind }] };
      for (const project of projects) await keepFetched(project, name, `the chart ${chart.name}`, named);
    }
  }
}

function wholeData({ unreadText, data }: Pick<FileObject, 'unreadText' | 'data'>): ValueMap {
  return unreadText === undefined ? data : (mapAt(readDocument(unreadText).value) ?? {});
}

function kindsWithNoCrd({ files, engine }: Workspace): KindName[] {
  const kinds = new Map<string, KindName>();
  const seen = new Set<string>();
  for (const object of [...files.values()].flatMap(({ objects }) => objects)) {
    const [apiVersion, kind] = typeOf(object);
    const name = { apiVersion, kind };
    if (seen.has(keyOf(name)) || isOwnApi(apiVersion) || !catalogPath(name)) continue;
    if (!object.document || object.host || otherReaderOf(object)) continue;
    seen.add(keyOf(name));
    const inSight = engine.query(object, (context) => customKindsBeside(apiVersion, context));
    if (!inSight.some((known) => known.kind === kind)) kinds.set(keyOf(name), name);
  }
  return [...kinds.keys()].sort().map((key) => kinds.get(key)!);
}

/** Where to look for a kind, in order. Undefined if nothing need be fetched for it. */
function sourcesIn({ files, published }: Workspace): (name: KindName) => Source[] | undefined {
  const { urls, fallback } = published.catalogs;
  const comments = [...files.values()].flatMap(schemaCommentsIn).filter(({ location }) => isWebAddress(location));
  return (name) => {
    if (published.inFolders(name).length > 0) return undefined;
    const inCatalog = (url: string): string => url.replace(/\/*(?=[?#]|$)/, `/${catalogPath(name)}`);
    const chosen = urls.map((url) => ({ url: inCatalog(url), isChosen: true }));
    if (published.atHand(name).length > 0) return chosen.length > 0 ? chosen : undefined;
    const uses = new Map<string, number>();
    for (const { location } of comments.filter((comment) => keyOf(comment) === keyOf(name)))
      uses.set(location, (uses.get(location) ?? 0) + 1);
    const named = [...uses].sort(([, a], [, b]) => b - a).map(([url]) => url);
    const others = [...named.slice(0, MOST_COMMENTS), ...(fallback ? [inCatalog(fallback)] : [])];
    return [...chosen, ...others.map((url) => ({ url, isChosen: false }))];
  };
}

async function fetchOne(
  projects: readonly string[],
  name: KindName,
  sources: readonly Source[],
  download: Download,
): Promise<FetchedDefinition> {
  const copies = projects.map((project) => readFetched(project, name));
  const kept = copies.includes(undefined) ? undefined : copies[0];
  const cached = kept && ({ ...name, outcome: 'cached', from: kept.from } as const);
  const reasons: string[] = [];
  let hasFailed = false;
  for (const { url, isChosen } of sources) {
    const from = shownAddress(url);
    if (cached && kept.from === from && Date.now() - kept.fetchedAt < FRESH_FOR) return cached;
    try {
      const text = await download(url, LARGEST_SCHEMA);
      if (text === undefined) continue;
      const schema = parseSchema(text);
      if (!describes(schema, name)) throw new Error(`it is not a schema of ${name.kind}`);
      for (const project of projects) await keepFetched(project, name, from, schema!);
      return { ...name, outcome: 'downloaded', from };
    } catch (error) {
      reasons.push(`${from}: ${(error as Error).message}`);
      hasFailed ||= isChosen;
    }
  }
  return cached ?? { ...name, outcome: hasFailed ? 'failed' : 'missing', reason: reasons.join('; ') || undefined };
}
