// The value of a HelmRelease or an Application at which a chart's template stops.
import { at, isMap, type Path, type Value } from '../../data';
import type { Place } from '../../model/place';
import { fileUri } from '../../model/uris';
import { placeOf } from '../../provenance/written';
import type { Chart, ReleaseView } from './release-view';

type IsCause = (value: Value | undefined) => boolean;

export const isEmpty: IsCause = (value) => value === null || value === '';
export const hasNoFields: IsCause = (value) => value !== undefined && value !== null && !isMap(value);
/** Printed without quotes, it would be read as YAML. */
export const needsQuotes: IsCause = (value) => typeof value === 'string' && /: |:$|^[*&!%@`{[]|\n./.test(value);

/** The chart may be somebody else's, so the declaration is where the cure is. */
export function givenCause(
  view: ReleaseView,
  chart: Chart,
  reads: readonly Path[],
  isCause: IsCause,
): Place | undefined {
  const { controlled, values } = view.release;
  const entry = (controlled ? reads : [])
    .flatMap((path) => view.entriesAt(chart, path).slice(0, 1))
    .find(({ object, path }) => values.map(fileUri).includes(object.origin.uri) && isCause(at(object.data, ...path)));
  return entry && placeOf(entry);
}
