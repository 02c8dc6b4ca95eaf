// What is found in fetched text, which the user cannot edit, is shown on the field that names it.
import { leadingBack, type Rendering } from '../../model/build';
import type { Landing } from '../../model/provenance';
import { outOfChart } from '../../provenance/composed-report';
import { placeOf, type Written } from '../../provenance/written';

/**
 * @param originOf The field that brings a file in. Undefined for the user's own files.
 * @param madeBy How a message names the source.
 */
export function outOfFetched(
  rendering: Rendering,
  originOf: (uri: string) => Written | undefined,
  madeBy: string,
): Rendering {
  const facts = leadingBack(rendering.facts, (report) => {
    const origin = originOf(report.object.origin.uri) ?? { object: report.object, path: [] };
    return outOfChart(report, (uri) => originOf(uri) !== undefined, origin);
  });
  const placed = <T extends { place?: { uri: string } }>(outcome: T): T => {
    const origin = outcome.place && originOf(outcome.place.uri);
    return origin ? { ...outcome, place: placeOf(origin) } : outcome;
  };
  if (!('text' in rendering)) return { ...placed(rendering), facts };
  const { provenance, omission } = rendering;
  const landing = (found: Landing | undefined): Landing | undefined => {
    const origin = found && originOf(found.object.origin.uri);
    if (!origin) return found;
    const { override, isUnknown } = found;
    return { ...(override ?? origin), exact: false, isForeign: true, madeBy, isUnknown, override };
  };
  return {
    ...rendering,
    facts,
    omission: omission && placed(omission),
    provenance: {
      sourceOf: (rendered) => [provenance.sourceOf(rendered)].find((source) => source && !originOf(source.origin.uri)),
      land: (rendered, path) => landing(provenance.land(rendered, path)),
    },
  };
}
