// The renders of a build's sources as one.
import type { Output, Rendering } from '../../../model/build';
import type { FileObject } from '../../../model/file-object';
import { placeOf, type Written } from '../../../provenance/written';

/** @param declared Where to show what has no place of its own. */
export function combine(renderings: readonly Rendering[], declared: Written): Rendering {
  const facts = renderings.flatMap((rendering) => rendering.facts ?? []);
  const failure = renderings.find((rendering) => 'failure' in rendering);
  if (failure) return { ...failure, facts };
  const outputs = renderings.filter((rendering) => 'text' in rendering);
  const [skip] = renderings
    .flatMap((rendering) => ('skipped' in rendering ? rendering : ((rendering as Output).omission ?? [])))
    .sort((a, b) => Number(a.cause === 'elsewhere') - Number(b.cause === 'elsewhere'));
  const omission = skip && { ...skip, place: skip.place ?? placeOf(declared) };
  if (omission && outputs.length === 0) return { ...omission, facts };

  let text = '';
  const starts = outputs.map((output) => {
    const start = text.length;
    text += `${start > 0 ? '\n---\n' : ''}${output.text}`;
    return start;
  });
  const outputOf = ({ piece }: FileObject): Output => outputs[starts.findLastIndex((start) => start <= piece.offset)]!;
  const isWhole = !omission && outputs.every(({ isPartial, delivery }) => !isPartial && delivery?.isComplete !== false);
  return {
    text,
    facts,
    omission,
    unfilled: outputs.find(({ unfilled }) => unfilled)?.unfilled,
    isPartial: outputs.some(({ isPartial }) => isPartial),
    delivery: {
      release: outputs.find(({ delivery }) => delivery?.release)?.delivery?.release,
      isComplete: isWhole,
      joinsSources: outputs.length > 1,
    },
    provenance: {
      sourceOf: (rendered) => outputOf(rendered).provenance.sourceOf(rendered),
      land: (rendered, path) => outputOf(rendered).provenance.land(rendered, path) ?? { ...declared, exact: false },
      doubt: (rendered, report) => outputOf(rendered).provenance.doubt?.(rendered, report),
    },
  };
}
