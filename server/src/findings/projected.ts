// A finding of a render, at its place in the files that people edit.
import type { Path } from '../data';
import type { Report } from '../model/rule';
import type { FileObject } from '../model/file-object';
import type { Finding } from '../model/finding';
import type { Place } from '../model/place';

/** A finding that is shown on one of its sides. Baselines know it by the place where it arises. */
export type MovedFinding = Finding & { arisesAt?: Place };

export interface Projected {
  uri: string;
  finding: MovedFinding;
  /** Within a build, the findings of one file that have the same place are one fault. */
  place: string;
  /** Its code and arguments, without the names that builds change. With `place`, it finds the same fault in another build. */
  fault: string;
  /** What the rule saw and said in the render. */
  object: FileObject;
  report: Report;
  /** The entries of ConfigMaps that are written in the same place, as when `replacements` copies one. */
  twins(): { object: FileObject; path: Path }[];
  /** The same finding in the other places where it may be shown. */
  sides?: Projected[];
  /** Set on those. A `certain` one is the better place, whichever builds have the fault. */
  side?: 'certain' | 'possible';
}
