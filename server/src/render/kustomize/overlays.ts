// Each kustomization but a Component, as a build.
import { basename, dirname, join } from 'node:path';
import type { Build, Rendering, RenderRequest, Skip } from '../../model/build';
import type { Files } from '../../model/files';
import type { Identity } from '../../model/identity';
import { fileUri, pathOf } from '../../model/uris';
import { outputUri } from '../output-uri';
import type { SurveyInput } from '../renderer';
import { runOnFiles, type ToolRun } from '../cached-run';
import { absence } from './absent';
import { SimulatedBuild } from './simulated-build';
import type { BuiltOverlay } from './facts';
import { failureOf } from './failure';
import { closeGaps, failsAnyway, withoutObjects } from './gaps';
import { KUSTOMIZATION_FILES, readLayer, type Layer } from './kustomization';
import { OverlayProvenance } from './provenance';
import { leadingOutside, mayLeaveFolders } from './reach';
import { needsOf, needsSupplies, reachedLayers } from './remotes';
import { Supplies } from './supplies';
import { perObject } from '../../model/caching';
import { withoutSchema } from './without-schema';

const COMMANDS = [
  ['kustomize', 'build'],
  ['kubectl', 'kustomize'],
] as const;

/** Every kustomization that these reach, by path. */
export function readLayers(files: Files, kustomizations: readonly string[]): Map<string, Layer> {
  const layers = new Map<string, Layer>();
  const queue = new Set(kustomizations.map(pathOf));
  for (const path of queue) {
    const layer = readLayer(files, path);
    layers.set(path, layer);
    // Links can make a cycle whose paths never repeat. The system's limit on links ends it.
    for (const base of layer.bases) queue.add(base);
  }
  return layers;
}

/** The outermost first. */
export function reachedFrom(path: string, all: ReadonlyMap<string, Layer>): Layer[] {
  const reached = new Set([all.get(path)!]);
  for (const { bases } of reached) for (const base of bases.toReversed()) reached.add(all.get(base)!);
  return [...reached];
}

const idOf = ({ path }: Layer): string => outputUri(fileUri(path), basename(dirname(path)));
export const sourcesOf = (layers: readonly Layer[]): string[] =>
  [...new Set(layers.flatMap(({ files }) => files))].map(fileUri);

export function findOverlays({ files, labelOf }: SurveyInput, all: ReadonlyMap<string, Layer>): Build[] {
  const overlays = [...all.values()]
    .filter(({ isComponent, isForeign }) => !isComponent && !isForeign)
    .map(({ path }) => reachedFrom(path, all));
  const users = new Map([...all.values()].map((layer): [Layer, string[]] => [layer, []]));
  for (const [own, ...bases] of overlays) {
    const id = idOf(own!);
    for (const base of bases) users.get(base)!.push(id);
  }
  const included = new Set([...all.values()].flatMap(({ bases }) => bases));

  return overlays.map((layers): Build => {
    const own = layers[0]!;
    // In a cycle each builds on the others, and yet one has to be built.
    const isBase = included.has(own.path) && !layers.some(({ bases }) => bases.includes(own.path));
    const needs = needsOf(files, layers);
    const sources = new Set([...sourcesOf(layers), ...needs.sources]);
    return {
      id: idOf(own),
      entry: fileUri(own.path),
      label: labelOf(dirname(own.path)),
      namespace: own.namespace,
      deployedBy: users.get(own)!,
      isComplete: !isBase,
      onlyFor: isBase ? own.files.map(fileUri) : undefined,
      sources: [...sources],
      reads: (uri) => sources.has(uri) || needs.reads(uri),
      within: [...sources, ...needs.within],
      charts: needs.charts,
      remotes: needs.remotes,
      valuesSites: needs.valuesSites,
      recipe: JSON.stringify(layers.map(({ files, bases, obstacle, unnamed }) => [files, bases, obstacle, unnamed])),
      members: (files) => new SimulatedBuild(files, own.path).deployed.map(({ member }) => member),
      // The files may have changed since the survey, and they may be a copy with a fix in it.
      render: (request) =>
        renderOverlay(reachedFrom(own.path, readLayers(request.files, [fileUri(own.path)])), request),
    };
  });
}

interface Building {
  /** Files may lie outside the kustomization's folder. */
  isUnrestricted?: boolean;
  /** The controller never runs helm for a kustomization. */
  refusesCharts?: boolean;
  /** The files without what the controller adds to the kustomization. */
  asWritten?: Files;
  sourceOf?: BuiltOverlay['sourceOf'];
  /** What is done to names after kustomize. */
  deployedAs?(identity: Identity): Identity;
}

type Supplied = Rendering & Pick<BuiltOverlay, 'supplied'>;

export async function renderOverlay(layers: Layer[], request: RenderRequest, building?: Building): Promise<Rendering> {
  const { supplied, ...rendering }: Supplied = await (needsSupplies(layers) ? runSupplied : runKustomize)(
    layers,
    request,
    building,
  );
  const { files } = request;
  const data = {
    files,
    asWritten: building?.asWritten ?? files,
    sourceOf: building?.sourceOf,
    layers,
    supplied,
    output: 'text' in rendering ? rendering : undefined,
  };
  return { ...rendering, facts: [{ name: 'overlay', data }, ...(rendering.facts ?? [])] };
}

/** Builds a copy that names nothing remote. What is not fetched costs only its own part. */
async function runSupplied(layers: Layer[], request: RenderRequest, building?: Building): Promise<Supplied> {
  const absent = leadingOutside(request.files, layers) ?? absence(request.files, layers);
  if (absent) return absent;
  const reached = reachedLayers(request.files, layers);
  const refused = building?.refusesCharts && reached.find(({ charts }) => charts.length > 0);
  if (refused) return { skipped: refused.layer.obstacle! };
  const supplies = new Supplies(request.files);
  for (const layer of reached) await supplies.add(layer, request);
  if (supplies.failure) return supplies.shown(supplies.failure);

  const { path } = layers[0]!;
  const { gaps, rewritten, isPartial } = supplies;
  const omission = gaps.find(({ cause }) => cause === 'tool') ?? gaps[0];
  const unfilled = omission ? closeGaps(rewritten, path) : new Set<string>();
  const { files } = rewritten;
  const supplied = reachedFrom(path, readLayers(files, [fileUri(path)]));
  const rendering = await runKustomize(supplied, { ...request, files }, building);
  const led = supplies.ledBack(rendering);
  if (omission && 'failure' in rendering) {
    const isCertain = isPartial ? rendering.isInvalidYaml : failsAnyway(files, path, rendering);
    return supplies.shown(isCertain ? led : omission);
  }
  if (!('text' in led)) return supplies.shown(led);
  if (!omission)
    return { ...supplies.shown({ ...led, isPartial }), supplied: isPartial ? undefined : { files, layers: supplied } };
  const text = withoutObjects(led.text, unfilled);
  return supplies.shown(
    text.trim() ? { ...led, text, omission, isPartial, delivery: { isComplete: false } } : omission,
  );
}

/** Several clusters often get one overlay. */
const printedFor = perObject<Map<string, string>, Files>(() => new Map());

async function runKustomize(
  layers: Layer[],
  request: RenderRequest,
  { isUnrestricted, deployedAs }: Building = {},
): Promise<Rendering> {
  const { files } = request;
  const absent = leadingOutside(files, layers) ?? absence(files, layers);
  if (absent) return absent;
  const obstacle = layers.find((layer) => layer.obstacle)?.obstacle;
  if (obstacle) return { skipped: obstacle };
  const { path } = layers[0]!;
  const folder = dirname(path);
  const flags = isUnrestricted && mayLeaveFolders(files, layers) ? ['--load-restrictor=LoadRestrictionsNone'] : [];
  const [printed, key] = [printedFor(files), `${flags} ${path}`];
  const outputOf = (text: string): Rendering => ({ text, provenance: new OverlayProvenance(files, path, deployedAs) });
  if (printed.has(key)) return outputOf(printed.get(key)!);
  const input = {
    files,
    needed: sourcesOf(layers),
    folder,
    // Kustomize refuses a folder that has two.
    variant: layers.map((layer) =>
      KUSTOMIZATION_FILES.filter((name) => files.exists(fileUri(join(dirname(layer.path), name)))),
    ),
    readsUnknownFiles: layers.some(({ hasHiddenPaths }) => hasHiddenPaths),
  };
  const quicker = withoutSchema(files, layers);
  let broken: Skip | undefined;
  for (const [tool, command] of COMMANDS) {
    const run: ToolRun = { ...input, tool, args: (pathTo) => [command, pathTo(folder), ...flags] };
    const first =
      quicker && (await runOnFiles({ ...run, files: quicker.files, needed: [...run.needed, quicker.schema] }, request));
    // A failure is told from the files as they are.
    const result = first && 'text' in first ? first : await runOnFiles(run, request);
    if (!result) continue;
    if ('text' in result) return outputOf(printed.set(key, result.text).get(key)!);
    if ('stderr' in result) return failureOf(files, layers, tool, result.stderr);
    if (result.cause !== 'tool') return result;
    broken ??= result;
  }
  return broken ?? { skipped: 'neither kustomize nor kubectl is on the PATH. Install one of them', cause: 'tool' };
}
