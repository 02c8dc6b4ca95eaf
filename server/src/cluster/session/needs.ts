// All that Leadline asks of a cluster, gathered from those who need it. The watches, the dump and the role follow.
import { isDeepStrictEqual } from 'node:util';
import { ASSISTS } from '../../ide/assists/all';
import { COMPARED, COMPARED_WHERE_SERVED } from '../../kubernetes/cluster/counterparts';
import { LIVE_KINDS, RESOURCES, type LiveKind, type Query } from '../../kubernetes/cluster/resources';
import { DRAIN_KINDS } from '../../kubernetes/disruption/drain';
import { RULES } from '../../engine/rules';
import { DOCUMENT_NEEDS } from '../reports/documents';
import { NODE_DETAILS_KINDS } from '../reports/node-details';
import { NODE_VIEW_KINDS } from '../reports/node-summary';
import { STUCK_KINDS } from '../reports/stuck/read';

const declared = [...RULES, ...ASSISTS]
  .flatMap(({ live = [] }) => live)
  .map((need): Query => (typeof need === 'string' ? { kind: need } : need));

/** What joins the index while cluster checks are on. A kind has one watch, narrowed only if all its readers agree. */
export const CHECKED_QUERIES: readonly Query[] = LIVE_KINDS.flatMap((kind) => {
  const [first, ...others] = declared.filter((query) => query.kind === kind);
  if (!first) return [];
  return others.every((other) => isDeepStrictEqual(other, first)) ? first : { kind };
});

/** Those of them that a rule needs for an object of one of these kinds. */
export function queriesFor(present: ReadonlySet<string>): Query[] {
  const applying = RULES.filter(({ kinds }) => kinds === '*' || kinds.some((kind) => present.has(kind)));
  const needed = new Set(applying.flatMap(({ live = [] }) => live));
  return CHECKED_QUERIES.filter(({ kind }) => needed.has(kind));
}

export interface Access {
  kind: LiveKind;
  verbs: readonly ('get' | 'list' | 'watch')[];
  /** Only the objects of these names. */
  names?: readonly string[];
}

const followed = [...NODE_VIEW_KINDS, ...CHECKED_QUERIES.map(({ kind }) => kind)];
const listed = [...NODE_DETAILS_KINDS, ...DRAIN_KINDS, ...STUCK_KINDS];

/** What a role must grant. */
export const ACCESS: readonly Access[] = [
  ...followed.map((kind): Access => ({ kind, verbs: ['list', 'watch'] })),
  ...listed.map((kind): Access => ({ kind, verbs: ['list'] })),
  ...DOCUMENT_NEEDS.map((need): Access => ({ ...need, verbs: ['get'] })),
];

const dumped = LIVE_KINDS.filter((kind) => followed.includes(kind) || listed.includes(kind))
  .map((kind) => RESOURCES[kind])
  .map((resource) => ('short' in resource ? resource.short : resource.plural));

/** Saves every kind that is listed. */
export const DUMP_COMMAND = `kubectl get ${dumped.join()} -A -o json`;

/** What a role must let be listed and watched, by group, for files to be compared with their live objects. */
export const COMPARED_ACCESS = [COMPARED, COMPARED_WHERE_SERVED].flatMap((table) => Object.entries(table));

const dumpedPlurals: string[] = [...followed, ...listed].map((kind) => RESOURCES[kind].plural);
const alsoDumped = Object.values(COMPARED).flatMap((plurals = []) =>
  plurals.filter((plural) => !dumpedPlurals.includes(plural)),
);

/** Adds to a dump the rest of what files are compared with. */
export const COMPARED_DUMP_COMMAND = `kubectl get ${alsoDumped.join()} -A -o json`;
