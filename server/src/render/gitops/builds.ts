// What a plan has followed, as builds.
import { isDeepStrictEqual } from 'node:util';
import QuickLRU from 'quick-lru';
import { isUnknown, type Path } from '../../data';
import type { Build, BuildAddress, Fact, Foreseen, Rendering, RenderRequest } from '../../model/build';
import type { Written } from '../../provenance/written';
import { outputUri } from '../output-uri';
import { isInCheckout } from '../remote/cache';
import { outOfFetched } from '../remote/foreign';
import { addressOf } from './address';
import type { Followed, Part, Writer } from './declared-build';
import { writtenAt } from './fields';
import { linksOf, variableIn } from './links';
import { isDeclaration } from './followers';
import { combine } from './parts/combine';
import { Plan } from './plan';
import type { PlanInput } from './roots';
import { doubted } from './writers';
import { writingOf } from './written-objects';
import { carryParts } from './parts/overlay';
import { qualifiedKind } from '../../kubernetes/kinds';
import { plain } from '../../provenance/traced';

interface Named extends Followed {
  id: string;
  label: string;
  address: BuildAddress;
}

const PATCHED = 'its templatePatch cannot be worked out from these files';

const titleOf = ({ declaredBuild }: Followed): string => `${declaredBuild.kind} ${declaredBuild.name}`;

function named({ followed }: Plan): Named[] {
  const counts = new Map<string, number>();
  const count = (key: string): number => counts.set(key, (counts.get(key) ?? 0) + 1).get(key)!;
  for (const each of followed) count(titleOf(each));
  return followed.map((each) => {
    const title = titleOf(each);
    const label = counts.get(title)! > 1 ? `${title} of ${each.declaredBuild.destination.label}` : title;
    const id = outputUri(each.declaration.written.object.origin.uri, label);
    const rank = count(id);
    const address = addressOf(each);
    // Only a faulty ApplicationSet makes one Application twice, and then the order of its generators tells them apart.
    const repeat = count(JSON.stringify(address));
    if (repeat > 1) address.steps.push([String(repeat)]);
    return {
      ...each,
      label,
      address,
      id: rank > 1 ? outputUri(each.declaration.written.object.origin.uri, `${label} ${rank}`) : id,
    };
  });
}

const inputsOf = ({ declaration, declaredBuild }: Followed): string[] => [
  declaration.written.object.origin.uri,
  ...[declaration, declaredBuild, ...declaredBuild.parts].flatMap(({ inputs = [] }) => inputs),
];

const factsOf = ({ declaredBuild }: Followed): Fact[] =>
  [declaredBuild, ...declaredBuild.parts].flatMap(({ facts = [] }) => facts);

function foreseenIn(parts: readonly Part[]): Foreseen[] | undefined {
  if (parts.some(({ deployed, hasUnseen }) => !deployed || hasUnseen)) return undefined;
  const objects = parts.flatMap(({ deployed }) => deployed!);
  if (objects.some(({ identity }) => isUnknown(identity.kind))) return undefined;
  return objects.map(({ identity: { group, version, kind }, fields }) => ({
    kind: qualifiedKind(group ? `${group}/${version}` : version, kind),
    data: () => plain(fields()) ?? null,
  }));
}

async function render(followed: Followed, request: RenderRequest): Promise<Rendering> {
  const { declaration, declaredBuild } = followed;
  if (declaredBuild.obstacle)
    return { skipped: declaredBuild.obstacle, cause: 'elsewhere', facts: declaredBuild.facts };
  const renderings = await Promise.all(declaredBuild.parts.map((part) => part.render(request)));
  const name = writtenAt(declaration.fields, ['metadata', 'name']);
  const combined = combine(renderings, name);
  const isOfOther = declaredBuild.parts.some(({ sources }) => sources.some(isInCheckout));
  const rendering = isOfOther
    ? outOfFetched(combined, (uri) => (isInCheckout(uri) ? name : undefined), 'The other repository')
    : combined;
  if (declaredBuild.isPartial && 'failure' in rendering)
    return { skipped: PATCHED, cause: 'elsewhere', facts: declaredBuild.facts };
  const isRendered = 'text' in rendering && !rendering.omission;
  const facts = [...factsOf(followed), ...(rendering.facts ?? [])].map((fact): Fact =>
    fact.name === 'declaration' && isRendered ? { ...fact, data: { ...fact.data, isRendered } } : fact,
  );
  if (!('text' in rendering)) return { ...rendering, facts };
  facts.push({ name: 'declaredOutput', data: { ...followed, text: rendering.text } });
  const declared = (path: Path): Written => writtenAt(declaredBuild.application ?? declaration.fields, path);
  return {
    ...rendering,
    facts,
    isPartial: rendering.isPartial || declaredBuild.isPartial,
    unfilled: rendering.unfilled ?? declaredBuild.unfilled ?? (declaredBuild.isPartial ? PATCHED : undefined),
    // A fix that is being tried may have changed it since the survey.
    delivery: { ...declaredBuild.delivery, ...rendering.delivery },
    provenance: { ...rendering.provenance, declared },
  };
}

/** @param stale A writer whose output no longer holds for these files. */
async function planAgain(input: PlanInput, request: RenderRequest, stale: Writer | undefined): Promise<Named[]> {
  const { files, release, signal } = request;
  const writings = new Map(input.writings);
  if (stale) {
    const { build } = stale.writing;
    const rendering = await build.render!({ files, release, signal });
    const writing = 'text' in rendering ? writingOf(build, rendering, files, isDeclaration) : undefined;
    if (writing) writings.set(stale.key, writing);
    else writings.delete(stale.key);
  }
  carryParts(input.files, files);
  return named(Plan.of({ ...input, files, writings }));
}

export interface DeclaredBuilds {
  builds: Build[];
  patched: Set<string>;
  /** What each build was made from, by its id. */
  followed: Map<string, Followed>;
  writingRoots: ReadonlySet<string>;
}

export function buildsOf(input: PlanInput): DeclaredBuilds {
  const plan = Plan.of(input);
  const all = named(plan);
  // The files may have changed since the survey, and they may be a copy with a fix in it.
  const later = new QuickLRU<string, { plan: Promise<Named[]>; signal: AbortSignal }>({ maxSize: 1 });
  async function asItStands(
    followed: Named,
    inputs: readonly string[],
    request: RenderRequest,
  ): Promise<Followed | undefined> {
    const [{ files, signal }, { writer }] = [request, followed];
    const isRewritten = (uri: string): boolean =>
      writer?.writing.build.reads(uri) === true && files.text(uri) !== writer.writing.files.text(uri);
    const edited = inputs.filter((uri) => files.text(uri) !== input.files.text(uri) || isRewritten(uri));
    if (edited.length === 0) return followed;
    const stale = edited.some(isRewritten) ? writer : undefined;
    const key = JSON.stringify([stale?.key, ...files.unsaved, ...edited.map((uri) => files.text(uri))]);
    if (later.get(key)?.signal.aborted !== false) later.set(key, { plan: planAgain(input, request, stale), signal });
    const known = later.get(key)!;
    const found = (await known.plan).find(({ address }) => isDeepStrictEqual(address, followed.address));
    // The render that it waited for was another build's, and was stopped.
    return known.signal.aborted && !signal.aborted ? asItStands(followed, inputs, request) : found;
  }

  const builds = all.map((followed): Build => {
    const { id, label, address, declaration, declaredBuild } = followed;
    const { parts, delivery, destination } = declaredBuild;
    const { kind, name, namespace } = declaration.identity;
    const declaredBy = { kind, name, namespace };
    const inputs = [...new Set(inputsOf(followed))];
    // Read now, because a snapshot reads a file when it is first asked for.
    for (const uri of inputs) input.files.text(uri);
    const sources = new Set([...inputs, ...parts.flatMap((part) => part.sources)].filter((uri) => !isInCheckout(uri)));
    return {
      id,
      label,
      address,
      title: titleOf(followed),
      entry: declaration.written.object.origin.uri,
      namespace: delivery.namespace,
      deployedBy: [],
      isComplete: true,
      delivery: { ...delivery, cluster: destination.key, declaredBy },
      sources: [...sources],
      reads: (uri) => sources.has(uri) || (parts.some((part) => part.reads?.(uri)) && !isInCheckout(uri)),
      within: [...sources, ...parts.flatMap(({ within = [] }) => within)],
      recipe: JSON.stringify([parts.map(({ recipe }) => recipe), delivery, destination.key, followed.writer?.doubt]),
      plannedFrom: inputs,
      facts: factsOf(followed),
      members: (files) =>
        parts
          .flatMap((part) => part.members?.(files) ?? [])
          .filter(({ declaration: { object } }) => !isInCheckout(object.origin.uri)),
      foreseen: () => foreseenIn(parts),
      valuesSites: () => parts.flatMap((part) => part.valuesSites?.() ?? []),
      links: () => linksOf(followed).filter(({ to }) => !isInCheckout(to.uri)),
      variable: (variable) => variableIn(followed, variable),
      charts: (files) => parts.flatMap((part) => part.charts?.(files) ?? []),
      remotes: (files) => [
        ...followed.surroundings.repositories.othersOf(declaration.written.object.origin.uri),
        ...parts.flatMap((part) => part.remotes?.(files) ?? []),
      ],
      async render(request) {
        const now = await asItStands(followed, [...inputs, ...(request.cited ?? [])], request);
        return now
          ? doubted(now, await render(now, request))
          : { skipped: 'it is no longer declared', cause: 'elsewhere' };
      },
    };
  });
  return {
    builds,
    followed: new Map(all.map((each) => [each.id, each])),
    writingRoots: plan.writingRoots,
    patched: new Set(all.flatMap(({ declaredBuild }) => declaredBuild.parts.flatMap(({ patched = [] }) => patched))),
  };
}
