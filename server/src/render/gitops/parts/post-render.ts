// Kustomize run over a chart's output.
import { join } from 'node:path';
import type { Rendering, RenderRequest } from '../../../model/build';
import type { Landing } from '../../../model/provenance';
import { fileUri, folderOf, pathOf } from '../../../model/uris';
import { childOf, plain, type Traced } from '../../../provenance/traced';
import { placeOf } from '../../../provenance/written';
import { splitDocuments } from '../../../syntax/split';
import { withTexts } from '../../sources';
import type { Part } from '../declared-build';
import { ComposedOverlay } from './overlay';

/**
 * @param steps Each has keys of a kustomization.
 * @param isLeftAlone Is asked of each document's text.
 */
export function postRendered(part: Part, steps: readonly Traced[], isLeftAlone: (text: string) => boolean): Part {
  return {
    ...part,
    recipe: [part.recipe, steps.map(plain)],
    async render(request) {
      let rendering = await part.render(request);
      for (const step of steps) rendering = await patched(rendering, step, isLeftAlone, request);
      return rendering;
    },
  };
}

async function patched(
  before: Rendering,
  step: Traced,
  isLeftAlone: (text: string) => boolean,
  request: RenderRequest,
): Promise<Rendering> {
  if (!('text' in before)) return before;
  const documents = splitDocuments(before.text).map(({ text }) => (text.endsWith('\n') ? text : `${text}\n`));
  const given = documents.filter((text) => !isLeftAlone(text)).join('---\n');
  if (!given.trim()) return before;
  const folder = join(pathOf(folderOf(step.from.object.origin.uri)), '(post-render)');
  const input = join(folder, 'chart.yaml');
  const overlay = new ComposedOverlay(withTexts(request.files, [[fileUri(input), given]]), {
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
    text: [after.text, ...documents.filter(isLeftAlone)].join('---\n'),
    provenance: {
      sourceOf: () => undefined,
      land: (rendered, path) =>
        isLeftAlone(rendered.piece.text) && rendered.piece.offset >= after.text.length
          ? before.provenance.land(rendered, path)
          : inChart(after.provenance.land(rendered, path)),
    },
  };
}
