// Kustomize run over a chart's output.
import { join } from 'node:path';
import type { Rendering, RenderRequest } from '../../../model/build';
import type { Landing } from '../../../model/provenance';
import { fileUri, folderOf, pathOf } from '../../../model/uris';
import { childOf, plain, type Traced } from '../../../provenance/traced';
import { placeOf } from '../../../provenance/written';
import { withTexts } from '../../sources';
import type { Part } from '../declared-build';
import { ComposedOverlay } from './overlay';

/** @param steps Each has keys of a kustomization. */
export function postRendered(part: Part, steps: readonly Traced[]): Part {
  return {
    ...part,
    recipe: [part.recipe, steps.map(plain)],
    async render(request) {
      let rendering = await part.render(request);
      for (const step of steps) rendering = await patched(rendering, step, request);
      return rendering;
    },
  };
}

async function patched(before: Rendering, step: Traced, request: RenderRequest): Promise<Rendering> {
  if (!('text' in before) || !before.text.trim()) return before;
  const folder = join(pathOf(folderOf(step.from.object.origin.uri)), '(post-render)');
  const input = join(folder, 'chart.yaml');
  const overlay = new ComposedOverlay(withTexts(request.files, [[fileUri(input), before.text]]), {
    folder,
    origin: step.from,
    resources: [input],
    additions: ['patches', 'images'].map((key) => [key, childOf(step, key)]),
  });
  const after = await overlay.render(request);
  const { facts } = before;
  if (!('text' in after)) {
    const isOfPatches =
      'failure' in after && after.place?.uri !== fileUri(input) && !before.isPartial && !before.omission;
    const skip = 'failure' in after ? { skipped: after.failure } : after;
    return isOfPatches ? { ...after, facts } : { ...skip, place: placeOf(step.from), facts };
  }
  const inChart = (landing: Landing | undefined): Landing | undefined =>
    landing?.object.origin.uri === fileUri(input) ? before.provenance.land(landing.object, landing.path) : landing;
  return {
    ...before,
    text: after.text,
    provenance: { sourceOf: () => undefined, land: (rendered, path) => inChart(after.provenance.land(rendered, path)) },
  };
}
