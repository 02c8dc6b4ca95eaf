import type { Path } from '../data';
import type { FileObject } from './file-object';
import type { Fix, Report } from './rule';

/** Source text that supplies the part of a rendered object under `mount`. It stands at `base` in `object`. */
export interface Fragment {
  object: FileObject;
  base: Path;
  mount: Path;
}

/** A variable or a parameter: a value goes through it as text, and gets its type only afterwards. */
export interface Substitution {
  /** Such as `the variable PORT`. */
  source: string;
  definedAt: { object: FileObject; path: Path }[];
  /** The text is one variable and nothing else, so its definition holds the very value. */
  isWhole?: boolean;
  /** Where the key of the value is written, as in a parameter's `name`. */
  namedAt?: { object: FileObject; path: Path };
  /** Why a string becomes a number or a boolean, as a sentence. */
  retyping: string;
  /** What keeps it a string. Their edits name their objects. */
  cures: Fix[];
}

/** The source of one rendered field. Its object holds the file as it was rendered. */
export interface Landing {
  object: FileObject;
  path: Path;
  /** The source holds the very value that was rendered. */
  exact: boolean;
  /** Other files that have a say in the value. */
  alsoFrom?: string[];
  /** Fields can be added and removed here with a certain effect on the render. */
  isSoleSource?: boolean;
  /** The value is a chart's, which templates may use in other places too. */
  isChartValue?: boolean;
  /** The text that set it is not the user's, so this only stands in for it. */
  isForeign?: boolean;
  /** How a sentence starts to name that text, if it is no chart's. */
  madeBy?: string;
  /** The value rests on something that could not be read. */
  isUnknown?: boolean;
  /** A template has made the value from one that is an empty string. */
  isFromBlank?: boolean;
  substitution?: Substitution;
  /** The line of the template that spells its key, where only its value comes from here. */
  keyLine?: FileObject;
  /** The template that writes its parent, to which a missing field can be added. */
  template?: FileObject;
  /** Where this build alone would set the value. */
  override?: { object: FileObject; path: Path };
}

/** Ties the output of one render to the files that it was made from. */
export interface Provenance {
  /** The resource or template that an object comes from. */
  sourceOf(rendered: FileObject): FileObject | undefined;
  land(rendered: FileObject, path: Path): Landing | undefined;
  /** A sentence, if the report rests on something that is chosen only at install time. */
  doubt?(rendered: FileObject, report: Report): string | undefined;
  /** Where a field of its Flux or Argo CD declaration is written, or would be. */
  declared?(path: Path): { object: FileObject; path: Path };
}
