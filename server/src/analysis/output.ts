import type { Input } from '../engine/engine';
import type { Build, Rendering } from '../model/build';

/** What the engine is given of a render. */
export function inputFrom(build: Build, rendering: Rendering | undefined): Input | undefined {
  if (!rendering || !('text' in rendering)) return undefined;
  return {
    content: { text: rendering.text },
    renderOf: build.entry,
    partial: rendering.isPartial,
    delivery: {
      isComplete: build.isComplete,
      ...build.delivery,
      ...rendering.delivery,
      ...(rendering.omission?.cause === 'unfetched' && { lacksPart: true }),
    },
  };
}
