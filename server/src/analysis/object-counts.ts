import type { FileObject } from '../model/file-object';
import type { Build } from '../model/build';
import { FLAWED_DOCUMENT, RESOLV_CONF, UNTYPED_MANIFEST } from '../model/object';
import { nameOf } from '../model/uris';
import { definitionFor } from '../predictions/api/definitions';
import { typeOf } from '../predictions/api/type-of';
import { extentOf, otherReaderOf, type OtherReader } from '../predictions/api/extent';
import { CONFIG_KINDS } from '../predictions/proxy/config';
import { counted, listed } from '../model/wording';
import type { Workspace } from './workspace';

export type Shortfall = OtherReader | 'patch' | 'template' | 'incomplete' | 'malformed';

export interface ObjectCounts {
  /** All that the rules judged, so also a resolv.conf. A patch or a template counts through its render. */
  objects: number;
  /** Those that were held to the definition of their kind. */
  checked: number;
  /** The same, and the files whose whole format the rules know, such as a resolv.conf. */
  checkedInFull: number;
  /** The kinds that have no definition, the most frequent first. */
  skipped: { apiVersion: string; kind: string; count: number }[];
  /** What was judged in part or not at all for another reason, the most frequent first. */
  notInFull: { reason: Shortfall; count: number; kinds: string[] }[];
}

const SHORTFALLS: Record<Shortfall, string> = {
  patch: 'a patch is not a whole object. Check it together with the kustomization that applies it',
  template: 'Leadline cannot render this template. Render it yourself, and pipe the output to "leadline check -"',
  incomplete:
    'their build takes some values from outside these files. Render the build with all its values, and pipe the output to "leadline check -"',
  assertion: 'a test compares other objects with this one, and no cluster gets it. No action is needed',
  sample: 'a test reads this as a sample, and no cluster gets it. No action is needed',
  configuration: "Leadline has no schema for this tool's settings. Check them with the tool itself",
  encrypted: 'SOPS has encrypted it. Pipe the output of "sops decrypt" to "leadline check -"',
  malformed: 'it has an error that hides the rest. Fix that, and check again',
};

const KNOWN_FORMATS = [RESOLV_CONF, ...CONFIG_KINDS];

/** All that it says is judged, though no schema describes it. */
const isOfKnownFormat = ({ kind, partial, printed }: FileObject): boolean =>
  Boolean(printed) || (KNOWN_FORMATS.includes(kind) && !partial);

/** No cluster gets these, so a run that passes over them has missed nothing. */
export const isForCluster = ({ reason }: { reason: Shortfall }): boolean =>
  !['assertion', 'sample', 'configuration'].includes(reason);

/** Of the objects that were found and that a cluster gets, how many there are, and the share that was checked in full. */
export function shareOf({ checkedInFull, skipped, notInFull }: ObjectCounts): { total: number; share: number | null } {
  const total = [...skipped, ...notInFull.filter(isForCluster)].reduce((sum, { count }) => sum + count, checkedInFull);
  // It is rounded down, so that 1 means all.
  return { total, share: total > 0 ? Math.floor((checkedInFull * 1000) / total) / 1000 : null };
}

/** One sentence for each reason. */
export function shortfallSentences({ notInFull }: ObjectCounts): string[] {
  return notInFull.map(
    ({ reason, count, kinds }) =>
      `Did not fully check ${counted(count, 'object')} (${listed(kinds)}): ${SHORTFALLS[reason]}.`,
  );
}

/** What cannot be printed as it is deployed. */
export function unprintedSentences({ notInFull }: ObjectCounts): string[] {
  return notInFull
    .filter((each) => isForCluster(each) && each.reason !== 'incomplete')
    .map(
      ({ reason, count, kinds }) =>
        `Cannot show ${counted(count, 'object')} (${listed(kinds)}) as deployed: ${SHORTFALLS[reason]}.`,
    );
}

export function countObjects(workspace: Workspace, uris: readonly string[], builds: readonly Build[]): ObjectCounts {
  const objects = [...writtenIn(workspace, uris, builds), ...builds.flatMap(({ id }) => objectsIn(workspace, id))];
  let [checked, ofKnownFormat] = [0, 0];
  const skipped = new Map<string, ObjectCounts['skipped'][number]>();
  const short = new Map<Shortfall, { count: number; kinds: Set<string> }>();
  for (const object of [...objects, ...leftAsideIn(workspace, uris)]) {
    const [apiVersion, kind] = typeOf(object);
    const reason = shortfallOf(object);
    if (reason) {
      const { count = 0, kinds = new Set<string>() } = short.get(reason) ?? {};
      short.set(reason, { count: count + 1, kinds: kinds.add(kind || object.kind) });
    } else if (isOfKnownFormat(object)) ofKnownFormat++;
    else if (workspace.engine.query(object, (context) => definitionFor(apiVersion, kind, context))) checked++;
    else {
      const key = `${apiVersion} ${kind}`;
      skipped.set(key, { apiVersion, kind, count: (skipped.get(key)?.count ?? 0) + 1 });
    }
  }
  return {
    objects: objects.length,
    checked,
    checkedInFull: checked + ofKnownFormat,
    skipped: [...skipped.values()].sort((a, b) => b.count - a.count || a.kind.localeCompare(b.kind)),
    notInFull: [...short]
      .map(([reason, { count, kinds }]) => ({ reason, count, kinds: [...kinds].sort() }))
      .sort((a, b) => b.count - a.count || a.reason.localeCompare(b.reason)),
  };
}

/** No cluster can serve it and no definition can be fetched for it. With `metadata`, it is a manifest with a slip. */
function hasNoGroup(object: FileObject): boolean {
  const [apiVersion] = typeOf(object);
  return apiVersion !== 'v1' && !apiVersion.includes('/') && object.data.metadata === undefined;
}

function shortfallOf(object: FileObject): Shortfall | undefined {
  const { kind, document, origin, guessed } = object;
  if (guessed || kind === UNTYPED_MANIFEST) return 'malformed';
  if (isOfKnownFormat(object)) return undefined;
  if (origin.use ? origin.use === 'template' : document?.isTemplate) return 'template';
  const reader = document && otherReaderOf(object);
  if (reader) return reader;
  if (typeOf(object).includes('') || hasNoGroup(object)) return 'configuration';
  const extent = extentOf(object);
  if (extent === 'part') return origin.type === 'render' ? 'incomplete' : 'patch';
  return extent === 'none' ? 'malformed' : undefined;
}

/** The objects that are not whole, in files that no build reads. What a build reads counts through that build. */
function leftAsideIn({ files, builds }: Workspace, uris: readonly string[]): FileObject[] {
  return uris
    .flatMap((uri) => files.get(uri)?.objects ?? [])
    .filter(({ partial, host, kind }) => partial && !host && kind !== FLAWED_DOCUMENT)
    .filter(({ origin: { uri } }) => !builds.isEntryName(nameOf(uri)) && builds.reading(uri).length === 0);
}

function objectsIn({ files }: Workspace, uri: string): FileObject[] {
  return (
    files.get(uri)?.objects.filter(({ host, guessed, kind }) => !host && !guessed && kind !== FLAWED_DOCUMENT) ?? []
  );
}

const keyOf = ({ origin, kind, name }: FileObject): string => `${origin.uri} ${kind} ${name}`;

/** The whole objects of these files, less those that a render passes on and so counts. */
export function writtenIn(workspace: Workspace, uris: readonly string[], builds: readonly Build[]): FileObject[] {
  const written = uris
    .filter((uri) => !workspace.builds.isEntryName(nameOf(uri)))
    .flatMap((uri) => objectsIn(workspace, uri))
    .filter(({ partial }) => !partial);
  // Provenance takes work, so it is asked only of the renders that read such a file.
  const homes = [...new Set(written.map(({ origin }) => origin.uri))];
  const readers = new Set(workspace.builds.wantedFor(homes).map(({ id }) => id));
  const passedOn = new Set<string>();
  for (const { id } of builds.filter((build) => readers.has(build.id))) {
    const rendering = workspace.renders.shown(id)[0]?.rendering;
    if (!rendering || !('text' in rendering)) continue;
    for (const object of objectsIn(workspace, id)) {
      const source = rendering.provenance.sourceOf(object);
      // What a downloaded chart makes has its HelmRelease as a source.
      if (source?.kind === object.kind) passedOn.add(keyOf(source));
    }
  }
  return written.filter((object) => !passedOn.has(keyOf(object)));
}
