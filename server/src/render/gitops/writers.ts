// Builds whose output declares further builds, such as a chart of Applications.
import type { Build, Rendering } from '../../model/build';
import { folderOf, nameOf } from '../../model/uris';
import { childOf, type Traced } from '../../provenance/traced';
import { DEFAULTS_FILE } from '../helm/chart';
import { keyOf } from './address';
import { Cluster } from './cluster';
import type { Followed, Writer } from './declared-build';
import { withNamespace, type Deployed } from './deployed';
import { digestOf } from './fields';
import { isDeclaration } from './followers';
import type { Step } from './roots';
import type { Writing, WrittenObject } from './written-objects';

export const MOST_LEVELS = 10;

const HAS_UNKNOWN = 'the chart that writes it has values that are not in these files';
const HAS_BLANK = 'it is written from a value that is blank. List the values files of its chart in .leadline.yaml';

export const sourcesOf = ({ declaredBuild }: Followed): string[] =>
  declaredBuild.parts.flatMap(({ sources }) => sources);

/** Declarations deploy the overlay or the chart, and all the values that it was configured, named or opened with. */
export const isAmong = (deployed: ReadonlySet<string>, { entry, ownValues = [] }: Build): boolean =>
  deployed.has(entry) && ownValues.every((uri) => deployed.has(uri));

/** Where a chart has releases with values of their own, its defaults alone are no cluster's. */
export const isOnlyDefaults = ({ entry, ownValues }: Build, found: readonly Build[]): boolean =>
  ownValues?.length === 0 && found.some((other) => other.entry === entry && other.ownValues?.length && !other.onlyFor);

/** Whether the survey has told of this object without a render. */
export function isForeseen({ declaredBuild }: Followed, { identity: { kind, name } }: Deployed): boolean {
  return declaredBuild.parts.some(({ deployed = [] }) =>
    deployed.some(({ identity }) => identity.kind === kind && identity.name === name),
  );
}

const specOf = (fields: Traced): string => digestOf(childOf(fields, 'spec'));

/** Why a declaration that these builds have written is not followed. */
export function limitReached(fields: Traced, writer: Writer | undefined): string | undefined {
  const chain: Writer[] = [];
  for (let each = writer; each; each = each.above) chain.push(each);
  const spec = chain.length > 1 ? specOf(fields) : undefined;
  if (chain.filter((each) => spec !== undefined && each.spec === spec).length > 1)
    return 'it deploys the chart that has written it, again and again. Look for a circle';
  return chain.length > MOST_LEVELS
    ? `only ${MOST_LEVELS} levels of charts that write Flux and Argo CD objects are followed. Look for a circle`
    : undefined;
}

/** The declarations of an overlay or a release that is applied by hand. Each such build starts a cluster. */
export function stepsFromRoot(build: Build, writing: Writing): Step[] {
  const root = build.ownValues?.at(-1) ?? build.entry;
  const isNamed = root !== build.entry && nameOf(root) !== DEFAULTS_FILE;
  const cluster = new Cluster(`cluster ${build.id}`, nameOf(isNamed ? root : folderOf(root)));
  // Whoever installs it may have installed other things too.
  cluster.isOpen = true;
  cluster.unseenIn.add(undefined);
  for (const object of writing.objects) cluster.add(object);
  const doubtOf = (object: WrittenObject): string | undefined =>
    writing.isPartial ? HAS_UNKNOWN : object.hasBlank() ? HAS_BLANK : undefined;
  return writing.objects.filter(isDeclaration).map((object) => ({
    object,
    cluster,
    hasParent: false,
    root,
    writer: { key: build.id, writing, doubt: doubtOf(object) },
  }));
}

/** The declarations that only the render of a declared build has shown. */
export function stepsFromOutput(followed: Followed, writings: ReadonlyMap<string, Writing>): Step[] {
  const key = writings.size > 0 ? keyOf(followed) : '';
  const writing = writings.get(key);
  if (!writing) return [];
  const { declaration, declaredBuild, root, start, writer: above } = followed;
  const { destination: cluster, delivery } = declaredBuild;
  const objects = writing.objects
    .filter((object) => !isForeseen(followed, object))
    .map((object) => withNamespace(object, delivery.namespace));
  for (const object of objects) cluster.add(object);
  const doubt = above?.doubt ?? (writing.isPartial ? HAS_UNKNOWN : undefined);
  const writer = { key, writing, spec: specOf(declaration.fields), above, doubt };
  return objects.filter(isDeclaration).map((object) => ({ object, cluster, hasParent: true, root, start, writer }));
}

/** A declaration that was written from values which may not be the cluster's proves no failure. */
export function doubted({ writer }: Followed, rendering: Rendering): Rendering {
  if (writer?.doubt === undefined) return rendering;
  if ('failure' in rendering) return { skipped: writer.doubt, cause: 'elsewhere' };
  return 'text' in rendering && writer.doubt === HAS_UNKNOWN ? { ...rendering, isPartial: true } : rendering;
}
