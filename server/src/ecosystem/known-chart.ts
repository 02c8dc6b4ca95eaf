// What is known of a chart's values without the chart. In a dotted pattern, `*` stands for each item or key.
import type { Path, Value } from '../data';

export interface KnownChart {
  name: string;
  /** The first and the last major version for which this holds. */
  majors: [number, number];
  /** The keys of each map, with spaces between. A later version may have more. */
  outline?: Record<string, string>;
  /** The patterns of the values that must be lists. */
  lists?: string[];
  /** Likewise for strings. */
  strings?: string[];
  identifiers?: Identifier[];
  switches?: Switch[];
}

/** A value that names something which the same values define. */
export interface Identifier {
  at: string;
  /** It is the key itself. */
  isKey?: boolean;
  /** What it may be. None, if the values do not tell. */
  among(values: Value, path: Path): string[];
  /** The values do tell, so that none means none. */
  isTold?(values: Value, path: Path): boolean;
  /** What it names. */
  noun: string;
  /** What comes of a wrong one. It follows "so". */
  outcome: string;
  /** A render does not show the fault. */
  isSilent?: boolean;
}

/** Values that the chart passes over unless another one is set. */
export interface Switch {
  /** The map that the other patterns start at. Without it, they start at the top. */
  within?: string;
  ignored: string[];
  key: string;
  needs: boolean;
  /** Whether the map has been written so that the values were meant to count. */
  when(map: Value): boolean;
}
