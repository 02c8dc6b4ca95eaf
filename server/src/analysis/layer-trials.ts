// A values file that nothing lists may be one layer of several. Its fault is in doubt if helm does not give it with
// another of the chart's values files beneath.
import { at } from '../data';
import type { Projected } from '../findings/projected';
import { complaintOf, type Rendered } from '../findings/rendered';
import type { RenderRequest } from '../model/build';
import type { FileObject } from '../model/file-object';
import { describe } from '../model/object';
import type { SharedDraft } from './shared-draft';

const MOST_TRIALS = 12;

function suspectsIn(render: Rendered): Map<string, Projected | undefined> {
  const { rendering, build } = render;
  if ('failure' in rendering) return new Map([[rendering.failure, undefined]]);
  // What is said of the values themselves already allows for another layer.
  const found = render
    .undoubted()
    .filter(({ finding, object }) => finding.severity !== 'info' && object.origin.uri === build.id);
  return new Map(found.map((projected) => [complaintOf(projected), projected]));
}

/**
 * For each complaint of a render, the URI of a file that cures it.
 * @param others The renders of the same chart. What one of them has too, its file does not cure.
 */
export async function curesOf(
  drafts: SharedDraft,
  render: Rendered,
  others: readonly Rendered[],
  request: RenderRequest,
): Promise<Map<string, string>> {
  const { build, files } = render;
  const cures = new Map<string, string>();
  const suspects = suspectsIn(render);
  const strike = (from: Map<string, unknown>, layer: string | undefined): void => {
    const other = others.find((each) => each.build.ownValues?.[0] === layer);
    for (const complaint of other ? suspectsIn(other).keys() : []) from.delete(complaint);
  };
  // The defaults alone are reported for it anyway.
  if (suspects.size > 0) strike(suspects, undefined);
  let trials = 0;
  for (const layer of suspects.size > 0 ? build.otherValues! : []) {
    const open = new Map([...suspects].filter(([complaint]) => !cures.has(complaint)));
    strike(open, layer);
    if (open.size === 0) continue;
    if (++trials > MOST_TRIALS || request.signal.aborted) break;
    const rendering = await build.render!({ ...request, valuesBeneath: layer, isForOutput: true }).catch(() => ({
      skipped: '',
    }));
    if (!('text' in rendering)) continue;
    const { findings, objects } = drafts.judge({ build, rendering, files });
    const left = findings.filter(({ finding }) => finding.severity !== 'info');
    for (const [complaint, suspect] of open)
      if (!suspect || (isStillWritten(suspect, objects) && !left.some((other) => isAlike(other, suspect))))
        cures.set(complaint, layer);
  }
  return cures;
}

const isAlike = (a: Projected, b: Projected): boolean => complaintOf(a) === complaintOf(b);

/** To switch the object or the field off is no cure. */
function isStillWritten({ object, report: { path = [] } }: Projected, objects: readonly FileObject[]): boolean {
  const twin = objects.find((other) => describe(other) === describe(object));
  return twin !== undefined && (at(object.data, ...path) === undefined || at(twin.data, ...path) !== undefined);
}
