import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { V1WatchEvent } from '@kubernetes/client-node';
import { at, isMap, listAt, stringAt, type ValueMap } from '../../data';
import { trim, type Trimmed, type Whole } from '../../kubernetes/cluster/trimming';
import type { Wanted } from '../../kubernetes/cluster/counterparts';
import { bodyOf } from './http';
import { asClusterError, notReady, refusal, unreachable } from './problems';
import { RESOURCES, type LiveKind, type Query } from '../../kubernetes/cluster/resources';
import type { Source, Update } from './source';
import type { Transport } from './transport';
import { feedOf, listWanted, type Feed, type Listed } from './whole-feeds';

const PAGE_SIZE = 500;
/** The server ends each watch after this long, so a silence that lasts longer is a dead connection. */
const WATCH_SECONDS = 30;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 15_000;
const LONGEST_FORBIDDEN_PAUSE_MS = 30_000;
/** For this long, a refusal may come from a server that has not loaded its roles yet. */
const STARTING_MS = 10_000;
/** A view is told that it is stale rather than kept waiting for longer than this. */
const QUIET_WAIT_MS = 3000;
const LONGEST_RETRY_AFTER_SECONDS = 300;
/** A role that may only list pods must not have all of them listed without a break. */
const PAUSE_PER_LISTING = 10;
const MOST_RETRIES = 10;
const DROPPED_PAUSE_MS = 1000;
const EXPIRED = 410;

function trimmedFeed({ kind, namespace, fields }: Query): Feed<Trimmed> {
  return { ...RESOURCES[kind], namespace, fields, keep: (object) => trim(kind, object) };
}

function pathFor(feed: Feed<unknown>, parameters: Record<string, string>, name?: string): string {
  const { apiVersion, plural, namespace, fields = {} } = feed;
  const steps = [...(namespace ? ['namespaces', namespace] : []), plural, ...(name ? [name] : [])];
  const fieldSelector = Object.entries(fields).map(([field, value]) => `${field}=${value.replace(/[\\,=]/g, '\\$&')}`);
  const search = new URLSearchParams(
    fieldSelector.length > 0 ? { ...parameters, fieldSelector: fieldSelector.join() } : parameters,
  );
  return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}/${steps.map(encodeURIComponent).join('/')}?${search}`;
}

const isNothing = (wanted: Wanted): boolean => ('defining' in wanted ? wanted.defining : wanted.names).length === 0;

export class LiveSource implements Source {
  constructor(private readonly transport: Transport) {}

  async list(query: Query): Promise<Trimmed[]> {
    return (await this.listPages(trimmedFeed(query))).objects;
  }

  async listWhole(wanted: Wanted): Promise<Whole[]> {
    return isNothing(wanted) ? [] : (await this.listWanted(wanted)).objects;
  }

  async get(kind: LiveKind, name: string, namespace?: string): Promise<Whole | undefined> {
    const { apiVersion, plural } = RESOURCES[kind];
    try {
      return await this.read(pathFor(trimmedFeed({ kind, namespace }), {}, name), `get ${plural}`);
    } catch (error) {
      const { status } = asClusterError(error);
      if (status === 404) return undefined;
      if (status !== 403 || kind !== 'Node') throw error;
    }
    // The Nodes view asks no more of a role than to list nodes.
    const list = await this.read(
      pathFor(trimmedFeed({ kind, fields: { 'metadata.name': name } }), {}),
      `list ${plural}`,
    );
    const [found] = listAt(list, 'items');
    return isMap(found) ? { apiVersion, kind, ...found } : undefined;
  }

  async version(): Promise<string | undefined> {
    return stringAt(await this.read('/version', 'get its version'), 'gitVersion');
  }

  async follow(query: Query, send: (update: Update) => void, signal: AbortSignal): Promise<void> {
    const feed = trimmedFeed(query);
    await this.keepCurrent(feed, () => this.listPages(feed, signal), send, signal);
  }

  async followWhole(wanted: Wanted, send: (update: Update<Whole>) => void, signal: AbortSignal): Promise<void> {
    if (isNothing(wanted)) send({ type: 'all', objects: [] });
    else await this.keepCurrent(feedOf(wanted), () => this.listWanted(wanted, signal), send, signal);
  }

  private listWanted(wanted: Wanted, following?: AbortSignal): Promise<Listed<Whole>> {
    return listWanted(wanted, {
      list: (feed) => this.listPages(feed, following),
      read: (path) => this.read(path, 'discover its kinds', following),
    });
  }

  private async keepCurrent<T>(
    feed: Feed<T>,
    list: () => Promise<Listed<T>>,
    send: (update: Update<T>) => void,
    signal: AbortSignal,
  ): Promise<void> {
    let pause = FIRST_PAUSE_MS;
    let refusedSince: number | undefined;
    let resourceVersion: string | undefined;
    while (!signal.aborted) {
      const started = Date.now();
      let askedPause = 0;
      try {
        if (resourceVersion === undefined) {
          const listed = await list();
          refusedSince = undefined;
          send({ type: 'all', objects: listed.objects });
          resourceVersion = listed.resourceVersion;
        }
        resourceVersion = await this.watch(feed, resourceVersion, send, signal);
      } catch (error) {
        const { problem, status, retryAfterMs = 0 } = asClusterError(error);
        // A user who may only list is served by listing again.
        const needsOnlyList = status === EXPIRED || (status === 403 && resourceVersion !== undefined);
        refusedSince = status === 403 && !needsOnlyList ? (refusedSince ?? Date.now()) : undefined;
        const isStarting =
          refusedSince !== undefined && Date.now() - refusedSince < STARTING_MS && (await this.deniesReadiness(signal));
        if (!needsOnlyList && !signal.aborted)
          send({ type: 'problem', problem: isStarting ? notReady().problem : problem });
        if (problem.reason !== 'unreachable' && problem.reason !== 'forbidden') return;
        askedPause = Math.max(
          retryAfterMs,
          needsOnlyList && status === 403 ? (Date.now() - started) * PAUSE_PER_LISTING : 0,
        );
        resourceVersion = undefined;
      }
      const wasHealthy = Date.now() - started > (WATCH_SECONDS * 1000) / 2;
      if (wasHealthy) pause = FIRST_PAUSE_MS;
      if (wasHealthy && resourceVersion !== undefined) continue;
      await sleep(Math.max(askedPause, pause * (0.75 + Math.random() / 2)), undefined, { signal }).catch(() => {});
      pause = Math.min(2 * pause, refusedSince === undefined ? LONGEST_PAUSE_MS : LONGEST_FORBIDDEN_PAUSE_MS);
    }
  }

  /** Every user may read /readyz once the server has loaded its roles. */
  private async deniesReadiness(signal: AbortSignal): Promise<boolean> {
    const response = await this.transport.get('/readyz', signal).catch(() => undefined);
    response?.destroy();
    const status = response?.statusCode ?? 500;
    return status === 403 || status >= 500;
  }

  private async listPages<T>(feed: Feed<T>, following?: AbortSignal, isPaged = true): Promise<Listed<T>> {
    const objects: T[] = [];
    for (let next = ''; ;) {
      const path = pathFor(feed, { ...(isPaged && { limit: String(PAGE_SIZE) }), ...(next && { continue: next }) });
      let page: ValueMap;
      try {
        page = await this.read(path, `list ${feed.plural}`, following);
      } catch (error) {
        // A list in one piece has no continue token that could expire again.
        if (next && isPaged && asClusterError(error).status === EXPIRED) return this.listPages(feed, following, false);
        throw error;
      }
      if (!('items' in page)) throw unreachable('its answer is not a Kubernetes list');
      for (const item of listAt(page, 'items')) {
        const kept = isMap(item) && feed.keep(item);
        if (kept) objects.push(kept);
      }
      next = stringAt(page, 'metadata', 'continue') ?? '';
      if (!next) return { objects, resourceVersion: stringAt(page, 'metadata', 'resourceVersion') ?? '' };
    }
  }

  /** Returns the resource version to go on from. */
  private async watch<T>(
    feed: Feed<T>,
    from: string,
    send: (update: Update<T>) => void,
    signal: AbortSignal,
  ): Promise<string> {
    const action = `watch ${feed.plural}`;
    const parameters = {
      watch: 'true',
      allowWatchBookmarks: 'true',
      timeoutSeconds: String(WATCH_SECONDS),
      resourceVersion: from,
    };
    const response = await this.request(pathFor(feed, parameters), action, signal);
    send({ type: 'alive' });
    try {
      for await (const line of createInterface({ input: response })) {
        const { type, object } = JSON.parse(line) as V1WatchEvent & { object: ValueMap };
        if (type === 'ERROR') throw refusal(Number(at(object, 'code')), action);
        from = stringAt(object, 'metadata', 'resourceVersion') ?? from;
        if (type === 'BOOKMARK') {
          send({ type: 'alive' });
          continue;
        }
        const kept = feed.keep(object);
        if (kept) send({ type: type === 'DELETED' ? 'removed' : 'changed', objects: [kept] });
      }
      send({ type: 'alive' });
      return from;
    } finally {
      response.on('error', () => {}).destroy();
    }
  }

  private async read(path: string, action: string, following?: AbortSignal): Promise<ValueMap> {
    const answer = await json(await this.request(path, action, following));
    if (!isMap(answer)) throw unreachable('its answer is not a Kubernetes object');
    return answer;
  }

  /** Asks again as kubectl does. `follow` has retries of its own, and so waits only briefly here. */
  private async request(path: string, action: string, following?: AbortSignal): Promise<Readable> {
    for (let retries = 0, waited = 0; ; retries++) {
      try {
        return await this.requestOnce(path, action, following);
      } catch (error) {
        const wasDropped = !following && (error as NodeJS.ErrnoException).code === 'ECONNRESET';
        const pause = wasDropped ? DROPPED_PAUSE_MS : asClusterError(error).retryAfterMs;
        if (pause === undefined || retries === MOST_RETRIES) throw error;
        waited += pause;
        if (following && waited > QUIET_WAIT_MS) throw error;
        await sleep(pause, undefined, { signal: following ?? this.transport.closed });
      }
    }
  }

  private async requestOnce(path: string, action: string, signal?: AbortSignal): Promise<Readable> {
    const response = await this.transport.get(path, signal);
    const { statusCode: status = 0, headers } = response;
    if (status === 200) return bodyOf(response);
    response.destroy();
    const error = refusal(status, action);
    const seconds = headers['retry-after'] ?? '';
    if ((status === 429 || status >= 500) && /^\d+$/.test(seconds))
      error.retryAfterMs = Math.min(Number(seconds), LONGEST_RETRY_AFTER_SECONDS) * 1000;
    throw error;
  }
}
