// How whole objects are read from a live cluster: by name where that is cheaper than their whole kind.
import pLimit from 'p-limit';
import { listAt, stringAt, type ValueMap } from '../../data';
import {
  asCounterpart,
  DEFINITIONS,
  kindDefinedBy,
  type NamedObjects,
  type Wanted,
} from '../../kubernetes/cluster/counterparts';
import type { Whole } from '../../kubernetes/cluster/trimming';
import { asClusterError, ClusterError } from './problems';

/** A collection on the server, and what is kept of each of its objects, if anything. */
export interface Feed<T> {
  apiVersion: string;
  plural: string;
  namespace?: string;
  fields?: Record<string, string>;
  keep(object: ValueMap): T | undefined;
}

export interface Listed<T> {
  objects: T[];
  resourceVersion: string;
}

export interface Requests {
  list(feed: Feed<Whole>): Promise<Listed<Whole>>;
  read(path: string): Promise<ValueMap>;
}

const AT_ONCE = 6;
/** For more names than this, one list of the kind costs less. */
const MOST_NAMES = 6;
/** A cluster has megabytes of these. */
const BULKY = ['configmaps', 'pods', 'replicasets', DEFINITIONS.plural];
const MOST_BULKY_NAMES = 200;
/** No object has this name, so its list gives only a resource version. */
const NO_NAME = '-';

export function feedOf(wanted: Wanted): Feed<Whole> {
  if ('defining' in wanted) {
    const isWanted = (object: ValueMap): boolean => wanted.defining.includes(kindDefinedBy(object));
    return { ...DEFINITIONS, keep: (object) => (isWanted(object) ? asCounterpart(DEFINITIONS, object) : undefined) };
  }
  if (wanted.apiVersion === 'v1' && wanted.plural === 'secrets')
    throw new ClusterError('forbidden', 'Leadline never reads Secrets.', 'Compare them with kubectl diff.');
  const names = new Set(wanted.names);
  const isWanted = (object: ValueMap): boolean => names.has(stringAt(object, 'metadata', 'name') ?? '');
  const feed: Feed<Whole> = { ...wanted, keep: (item) => (isWanted(item) ? asCounterpart(wanted, item) : undefined) };
  return names.size === 1 ? withName(feed, wanted.names[0]!) : feed;
}

export async function listWanted(wanted: Wanted, requests: Requests): Promise<Listed<Whole>> {
  const feed = feedOf(wanted);
  if (!('defining' in wanted) && hasManyNames(wanted)) return requests.list(feed);
  // A watch goes on from the first answer, so it misses nothing that changes during the others.
  const first = await requests.list(withName(feed, 'defining' in wanted ? NO_NAME : wanted.names[0]!));
  const names = 'defining' in wanted ? await definitionNames(wanted.defining, requests) : wanted.names.slice(1);
  const others = await inTurns(names, async (name) => (await requests.list(withName(feed, name))).objects);
  return { ...first, objects: [...first.objects, ...others] };
}

function hasManyNames({ plural, names }: NamedObjects): boolean {
  return names.length > (BULKY.includes(plural) ? MOST_BULKY_NAMES : MOST_NAMES);
}

function withName(feed: Feed<Whole>, name: string): Feed<Whole> {
  return { ...feed, fields: { 'metadata.name': name } };
}

/** A CRD is named by its plural, which discovery tells to every user. */
async function definitionNames(kinds: readonly string[], requests: Requests): Promise<string[]> {
  const discover = (path: string): Promise<ValueMap> =>
    requests.read(path).catch((error: unknown) => {
      // The group is not installed, or another server that should answer for it is down.
      if ([404, 503].includes(asClusterError(error).status ?? 0)) return {};
      throw error;
    });
  const groups = new Set(kinds.map((kind) => kind.slice(kind.indexOf('.') + 1)));
  const versions = await inTurns([...groups], async (group) =>
    listAt(await discover(`/apis/${group}`), 'versions').map((each) => ({
      group,
      path: `/apis/${group}/${encodeURIComponent(stringAt(each, 'version') ?? '')}`,
    })),
  );
  const names = await inTurns(versions, async ({ group, path }) =>
    listAt(await discover(path), 'resources')
      .filter((resource) => kinds.includes(`${stringAt(resource, 'kind')}.${group}`))
      .map((resource) => `${stringAt(resource, 'name')?.split('/')[0]}.${group}`),
  );
  return [...new Set(names)];
}

async function inTurns<Item, Result>(items: Item[], read: (item: Item) => Promise<Result[]>): Promise<Result[]> {
  const limit = pLimit(AT_ONCE);
  // After one failure the rest are not sent.
  const results = await Promise.all(items.map((item) => limit(read, item))).finally(limit.clearQueue);
  return results.flat();
}
