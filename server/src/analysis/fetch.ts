// Downloads what builds take from elsewhere, until what was downloaded names nothing new.
import pLimit from 'p-limit';
import type { Build } from '../model/build';
import { counted, listed, tallied } from '../model/wording';
import { isInCheckout } from '../render/remote/cache';
import { downloadsOf, type Download, type GetText } from '../render/remote/downloads';
import type { Workspace } from './workspace';

const AT_ONCE = 6;
/** A server could name something new in each answer. */
const MOST_ROUNDS = 20;

export interface Fetched {
  kind: Download['kind'];
  /** Its name, version and address, without a login. */
  title: string;
  outcome: 'downloaded' | 'cached' | 'failed';
  reason?: string;
}

export interface FetchRequest {
  getText: GetText;
  signal: AbortSignal;
  /** Leaves a branch or a range of versions at what the cache has. */
  onlyMissing?: boolean;
  onFetched?(fetched: Fetched): void;
  onProgress?(done: number, total: number): void;
}

export interface FetchOutcome {
  results: Fetched[];
  summary: string;
}

interface FetchScope {
  /** The builds to fetch for, which each download may add to. */
  builds(): readonly Build[];
  /** A chart's output may declare more builds. */
  render(): Promise<unknown>;
}

export async function fetchFor(workspace: Workspace, scope: FetchScope, request: FetchRequest): Promise<FetchOutcome> {
  const { builds, renders, view } = workspace;
  const results: Fetched[] = [];
  const seen = new Set<string>();
  const limit = pLimit(AT_ONCE);
  let isRendered = false;
  for (let round = 0; round < MOST_ROUNDS && !request.signal.aborted; round++) {
    workspace.survey();
    const own = scope.builds();
    const declaredElsewhere = builds.peersOf(own).filter(({ entry }) => isInCheckout(entry));
    const named = downloadsOf([...own, ...declaredElsewhere], view.snapshot()).filter(({ key }) => !seen.has(key));
    for (const { key } of named) seen.add(key);
    const due = request.onlyMissing ? await missingAmong(named) : named;
    if (due.length === 0 && isRendered) break;
    isRendered = due.length === 0;
    if (isRendered) {
      await scope.render();
      continue;
    }
    const total = results.length + due.length;
    request.onProgress?.(results.length, total);
    const fetchOne = async (download: Download): Promise<void> => {
      if (request.signal.aborted) return;
      const result = await fetched(download, request);
      results.push(result);
      request.onFetched?.(result);
      request.onProgress?.(results.length, total);
    };
    await Promise.all(due.map((download) => limit(fetchOne, download)));
    builds.outdate();
    renders.outdate();
  }
  return { results, summary: summaryOf(results) };
}

async function fetched(download: Download, { signal, getText }: FetchRequest): Promise<Fetched> {
  const { kind } = download;
  try {
    const { version, isNew } = await download.run(signal, getText);
    return { kind, title: withoutLogins(download.title(version)), outcome: isNew ? 'downloaded' : 'cached' };
  } catch (error) {
    const reason = withoutLogins((error as Error).message);
    return { kind, title: withoutLogins(download.title()), outcome: 'failed', reason };
  }
}

const withoutLogins = (text: string): string => text.replace(/\/\/[^/\s]*@/g, '//');

export interface Missing {
  keys: string[];
  /** Such as `2 charts and 1 repository`. */
  counts: string;
}

/** All that the workspace lacks. Undefined unless these files lack something that is not `known`. */
export async function missingFor(
  workspace: Workspace,
  uris: readonly string[],
  known: ReadonlySet<string>,
): Promise<Missing | undefined> {
  const { builds } = workspace;
  const files = workspace.view.snapshot();
  workspace.survey();
  // An address that is being typed is not one to download from.
  if ([...files.unsaved.keys()].some((uri) => builds.reading(uri).length > 0)) return undefined;
  const own = downloadsOf(builds.wantedFor(uris), files).filter(({ key }) => !known.has(key));
  if ((await missingAmong(own)).length === 0) return undefined;
  const all = await missingAmong(downloadsOf(builds.all, files));
  return { keys: all.map(({ key }) => key), counts: countsOf(all) };
}

async function missingAmong(downloads: readonly Download[]): Promise<Download[]> {
  const missing: Download[] = [];
  for (const download of downloads) if (await download.isMissing()) missing.push(download);
  return missing;
}

const PLURALS = { chart: 'charts', repository: 'repositories', file: 'files' };

function countsOf(some: readonly Pick<Download, 'kind'>[]): string {
  const counts = Object.entries(PLURALS).flatMap(([kind, plural]) => {
    const { length } = some.filter((each) => each.kind === kind);
    return length > 0 ? counted(length, kind, plural) : [];
  });
  return listed(counts) || 'Nothing';
}

function summaryOf(results: readonly Fetched[]): string {
  if (results.length === 0) return 'These files need no chart, repository or file to be downloaded.';
  const those = (wanted: Fetched['outcome']): Fetched[] => results.filter(({ outcome }) => outcome === wanted);
  const rest = tallied({ 'already here': those('cached').length, failed: those('failed').length });
  return `${countsOf(those('downloaded'))} downloaded${rest}.`;
}
