// The remote bases, files and charts of an overlay, as far as what has been fetched shows them.
import { basename, join } from 'node:path';
import type { Failure, Remote, RemoteChart, Skip } from '../../model/build';
import type { Files } from '../../model/files';
import { fileUri } from '../../model/uris';
import { quote } from '../../model/wording';
import { placeOf, type Written } from '../../provenance/written';
import type { Part } from '../gitops/declared-build';
import { UNFETCHED } from '../helm/cache';
import { DOWNLOADS_NOTHING, withoutLogin } from '../offline';
import { addressOf } from '../remote/address';
import { fetchedPathOf, isWholeAndFixed } from '../remote/cache';
import { denialOf } from '../remote/denials';
import { chartPartOf } from './helm-charts';
import type { HelmEntry } from './helm-entries';
import { kustomizationIn, readLayer, type Layer, type Mention } from './kustomization';

export interface RemoteMention {
  mention: Mention;
  remote?: Remote;
  /** The path of its file or folder in the cache, or why there is none. */
  found: string | Skip | Failure;
}

export interface ReachedLayer {
  layer: Layer;
  /** The user's entry that leads to it, if it was fetched. */
  origin?: Written;
  remotes: RemoteMention[];
  charts: { entry: HelmEntry; part: Part }[];
}

/** Links in a checkout can make a cycle whose paths never repeat. */
const MOST_LAYERS = 2000;

export const needsSupplies = (layers: readonly Layer[]): boolean =>
  layers.some(({ remotes, charts }) => remotes.length + charts.length > 0);

/** The layers of an overlay, with those of its fetched bases. Its own comes first. */
export function reachedLayers(files: Files, layers: readonly Layer[]): ReachedLayer[] {
  const known = new Map(layers.map((layer) => [layer.path, layer]));
  const queue = new Map<string, { origin?: Written; namespace?: string }>([[layers[0]!.path, {}]]);
  const reached: ReachedLayer[] = [];
  for (const [path, { origin, namespace: outer }] of queue) {
    const layer = known.get(path) ?? readLayer(files, path);
    const namespace = layer.namespace ?? outer;
    const remotes = layer.remotes.map((mention) => lookUp(files, mention));
    const charts = layer.charts.map((entry) => ({ entry, part: chartPartOf(files, entry, namespace) }));
    reached.push({ layer, origin, remotes, charts });
    const enter = (base: string | undefined, by: Written | undefined): void => {
      if (base && !queue.has(base) && queue.size < MOST_LAYERS) queue.set(base, { origin: by, namespace });
    };
    for (const base of layer.bases) enter(base, origin);
    for (const { mention, found } of remotes)
      if (typeof found === 'string') enter(kustomizationIn(files, found), origin ?? mention.entry);
  }
  return reached;
}

function lookUp(files: Files, mention: Mention): RemoteMention {
  const [name, place] = [quote(withoutLogin(mention.name)), placeOf(mention.entry)];
  const mayBeFolder = /^(resources|bases|components|generators|transformers|validators)$/i.test(
    String(mention.entry.path[0]),
  );
  const address = addressOf(mention.name, mayBeFolder);
  if (!address) return { mention, found: { skipped: `${name} is remote, ${DOWNLOADS_NOTHING} from there`, place } };
  const { remote } = address;
  const top = fetchedPathOf(remote);
  const denial = top === undefined && remote.type === 'git' && denialOf(remote);
  if (denial) return { mention, remote, found: { failure: denial.failure, place } };
  if (top === undefined)
    return { mention, remote, found: { skipped: `${name} is ${UNFETCHED}`, place, cause: 'unfetched' } };
  const path = join(top, address.path);
  if (remote.type === 'file' || kustomizationIn(files, path)) return { mention, remote, found: path };
  if (isWholeAndFixed(remote, top) && !files.exists(fileUri(path)))
    return {
      mention,
      remote,
      found: { failure: `The repository has no folder ${quote(address.path)} at ${remote.ref}`, place },
    };
  const skipped = `${name} has no kustomization in commit ${basename(top).slice(0, 12)}. Check its path, or run "leadline fetch" for a newer commit`;
  return { mention, remote, found: { skipped, place } };
}

interface Needs {
  charts(files: Files): RemoteChart[];
  remotes(files: Files): Remote[];
  /** The URIs of the user's files that its charts are known to read. */
  sources: string[];
  reads(uri: string): boolean;
  within: string[];
  valuesSites: NonNullable<Part['valuesSites']>;
  releases: Part['releases'];
}

/** What an overlay needs beyond its layers. */
export function needsOf(files: Files, layers: readonly Layer[]): Needs {
  const reached = (now: Files): ReachedLayer[] => (needsSupplies(layers) ? reachedLayers(now, layers) : []);
  const own = layers.flatMap(({ charts }) => charts).map((entry) => chartPartOf(files, entry));
  return {
    charts: (now) => reached(now).flatMap(({ charts }) => charts.flatMap(({ part }) => part.charts?.(now) ?? [])),
    remotes: (now) => reached(now).flatMap(({ remotes }) => remotes.flatMap(({ remote }) => remote ?? [])),
    sources: own.flatMap(({ sources }) => sources).filter((uri) => !layers.some(({ path }) => fileUri(path) === uri)),
    reads: (uri) => own.some(({ reads }) => reads?.(uri)),
    releases: layers.flatMap(({ charts, namespace }) =>
      charts.flatMap((entry) => chartPartOf(files, entry, layers[0]!.namespace ?? namespace).releases ?? []),
    ),
    within: own.flatMap(({ within = [] }) => within),
    valuesSites: () => own.flatMap(({ valuesSites }) => valuesSites?.() ?? []),
  };
}
