// What an add-on demands of its objects, beyond the fields and types that the shipped definitions hold.
import type { Value } from '../data';

export type Constraint = {
  /** Each as `KIND.GROUP`, or bare in a group of Kubernetes' own. */
  kinds: string[];
  /** Dotted patterns for the values that it is about. */
  at: string[];
  /** It holds only for the values that pass this. `holder` is the map or list that has the value. */
  when?(value: Value, holder: Value | undefined): boolean;
  /** What happens otherwise, as a clause. */
  outcome: string;
} & Demand;

export type Demand =
  | { form: Form }
  /** The text may be anything, but a near miss of one of these is a slip. */
  | { knownTexts: string[] }
  /** Of two fields of a map, which are durations or numbers, the first may not be the greater. */
  | { ordered: [string, string]; orEqual: boolean }
  | { requires: string }
  | { excludes: [string, string] }
  /** No two items of a list have the same value in this field. */
  | { uniqueBy: string };

export interface Form {
  pattern: RegExp;
  /** Follows "must be". */
  name: string;
  /** What a text of another form was meant to be. It is offered only if it has the form. */
  meant?(text: string): string;
}

export const GO_DURATION: Form = {
  pattern: /^[-+]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|ms|s|m|h))+)$/,
  name: 'a duration in h, m or s, such as 1h30m',
  meant: (text) =>
    text.replace(
      /^(?=\d+[wd])(?:(\d+)w)?(?:(\d+)d)?(?:(\d+)h)?/,
      (_, weeks = 0, days = 0, hours = 0) => `${(Number(weeks) * 7 + Number(days)) * 24 + Number(hours)}h`,
    ),
};

/** Only the count is judged. A time zone may come first, and `@daily` and the like stand for all the fields. */
export const FIVE_CRON_FIELDS: Form = {
  pattern: /^\s*((CRON_)?TZ=\S+\s+)?(@.*|(?!(CRON_)?TZ=)(\S+\s+){4}\S+)\s*$/,
  name: 'five fields, of which the first is the minute',
};

export const inGroup = (group: string, ...kinds: string[]): string[] => kinds.map((kind) => `${kind}.${group}`);
