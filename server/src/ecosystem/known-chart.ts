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
  /** Likewise for maps. */
  maps?: string[];
  /** The patterns of the keys that go into Kubernetes' names as they are. */
  names?: string[];
  /** Keys that it reads only further down, and that people write at the top. */
  notAtTop?: string[];
  requirements?: Requirement[];
  identifiers?: Identifier[];
  switches?: Switch[];
}

/** A key without which helm stops. */
export interface Requirement {
  /** The maps that need it. */
  at: string;
  /** Any of these will do. The first is the usual one. */
  keys: string[];
  when?(map: Value, values: Value, path: Path): boolean;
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
