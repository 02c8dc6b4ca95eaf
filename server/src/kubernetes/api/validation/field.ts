// The server's checks are written against this, so that none of them has to think of templates, patches or secrets.
// Follows staging/src/k8s.io/apimachinery/pkg/util/validation/field/errors.go: Error.ErrorBody, ErrorType.String,
//   NotSupported, TooLong, TooMany.
import { childOf, isMap, samePath, type Path, type Value } from '../../../data';
import { parseQuantity } from '../../quantity';
import type { Version } from '../../version';
import { formatPath, type Refusal } from '../refusal';
import type { Format } from './formats';

const LONGEST_VALUE = 120;

/** One object's validation. */
export interface Run {
  readonly kind: string;
  readonly version: Version;
  readonly refusals: Refusal[];
  /** Something else fills this value in later. */
  isUnknown(value: Value | undefined): boolean;
  /** No message may show the value at this path. */
  isSecret(path: Path): boolean;
  /**
   * The object is a patch or a template, or it does not decode, or a check has read an unknown value. From then on
   * only what is wrong with one value by itself is reported.
   */
  isUnsure: boolean;
}

type Extras = Pick<Refusal, 'supported' | 'suggestions' | 'advice' | 'longest' | 'isIncomplete'> & {
  against?: readonly (Field | undefined)[];
};

/** A field of an object, written or not. What is absent or null reads as Go's zero value. */
export class Field {
  constructor(
    readonly run: Run,
    private readonly written: Value | undefined,
    readonly parent?: Field,
    private readonly step?: string | number,
    /** It stands for the key of its entry, not the value. */
    private readonly isKey = false,
  ) {}

  get version(): Version {
    return this.run.version;
  }

  get path(): Path {
    return this.parent ? [...this.parent.path, this.step!] : [];
  }

  /** The key or index that it has in its parent. */
  get name(): string {
    return String(this.step);
  }

  get(key: string, ...deeper: string[]): Field {
    // A template may stand for a whole map.
    if (typeof this.written === 'string') this.run.isUnsure = true;
    const child = new Field(this.run, childOf(this.written, key), this, key);
    return deeper.length === 0 ? child : child.get(...(deeper as [string]));
  }

  /** The same field with the server's default, which replaces an absent value, and with `orEmpty` also `""` and 0. */
  or(fallback: Value): Field {
    return this.isSet ? this : new Field(this.run, fallback, this.parent, this.step);
  }

  orEmpty(fallback: Value): Field {
    return this.isEmpty ? new Field(this.run, fallback, this.parent, this.step) : this;
  }

  /** Go's pointer is not nil. */
  get isSet(): boolean {
    return this.written != null;
  }

  /** Absent, `""`, 0, false, or a list or map with nothing in it. */
  get isEmpty(): boolean {
    const { written } = this;
    return !written || (typeof written === 'object' && Object.keys(written).length === 0);
  }

  get value(): Value | undefined {
    if (this.run.isUnknown(this.written)) this.run.isUnsure = true;
    return this.written ?? undefined;
  }

  get text(): string {
    const { value } = this;
    return typeof value === 'string' ? value : '';
  }

  get number(): number {
    const { value } = this;
    return typeof value === 'number' ? value : 0;
  }

  get isTrue(): boolean {
    return this.value === true;
  }

  /** A quantity in thousandths. */
  get milli(): bigint {
    const quantity = parseQuantity(this.value);
    return 'milli' in quantity ? quantity.milli : 0n;
  }

  get items(): Field[] {
    const { value } = this;
    return Array.isArray(value) ? value.map((item, index) => new Field(this.run, item, this, index)) : [];
  }

  /** The values of a map. Each has its `key`. */
  get entries(): Field[] {
    const { value } = this;
    return isMap(value) ? Object.keys(value).map((key) => new Field(this.run, value[key], this, key)) : [];
  }

  /** The key of this entry, as a field to check. */
  get key(): Field {
    return new Field(this.run, this.step, this.parent, this.step, true);
  }

  /** Those of these fields that are set, for fields that exclude each other. */
  setAmong(keys: readonly string[]): Field[] {
    return keys.map((key) => this.get(key)).filter(({ isSet }) => isSet);
  }

  // Checks of one value by itself. They also hold in a patch, and each says whether the value passed.

  /** An absent string is checked as `""`: see `ifGiven` and `require`. */
  must(format: Format): boolean {
    return this.checkAlone('string', '', (text: string) => {
      const fault = format(text);
      if (fault === undefined) return undefined;
      const suggestions = format.mend?.(text).filter((mended) => !format(mended));
      const longest = text.length > (format.longest ?? Infinity) ? format.longest : undefined;
      return [this.describe('Invalid value', fault), { suggestions, longest }];
    });
  }

  /** Checks a string unless it is empty. */
  ifGiven(format: Format): boolean {
    return this.isEmpty || this.must(format);
  }

  oneOf(supported: readonly string[]): boolean {
    return this.checkAlone('string', '', (text: string) =>
      supported.includes(text) ? undefined : [this.describeUnsupported(supported), { supported }],
    );
  }

  /** @param test Gives the server's words for a number that it refuses. */
  mustNumber(test: (value: number) => string | undefined): boolean {
    return this.checkAlone('number', 0, (value: number) => {
      const fault = test(value);
      return fault === undefined ? undefined : [this.describe('Invalid value', fault)];
    });
  }

  atLeast(least: number, detail = `must be greater than or equal to ${least}`): boolean {
    return this.mustNumber((value) => (value < least ? detail : undefined));
  }

  between(least: number, most: number, detail = `must be between ${least} and ${most}, inclusive`): boolean {
    return this.mustNumber((value) => (value < least || value > most ? detail : undefined));
  }

  atMostBytes(most: number): boolean {
    return this.checkAlone('string', '', (text: string) =>
      Buffer.byteLength(text) > most ? [`Too long: may not be more than ${most} bytes`] : undefined,
    );
  }

  // Checks that rest on what is absent or on other fields. They are dropped once the run is unsure.

  /** Says whether it is given: `field.require() && field.must(format)`. */
  require(detail?: string): boolean {
    if (this.isEmpty) this.required(detail);
    return !this.isEmpty;
  }

  required(detail?: string, extras?: Extras): void {
    this.refuse(detail ? `Required value: ${detail}` : 'Required value', extras, 'missing-field');
  }

  invalid(detail: string, extras?: Extras): void {
    this.refuse(this.describe('Invalid value', detail), extras);
  }

  /** As `invalid`, of a value that only lacks a part. */
  incomplete(detail: string): void {
    this.invalid(detail, { isIncomplete: true });
  }

  forbidden(detail: string, extras?: Extras): void {
    this.refuse(`Forbidden: ${detail}`, extras);
  }

  unsupported(supported: readonly string[]): void {
    this.refuse(this.describeUnsupported(supported), { supported });
  }

  duplicate(): void {
    this.refuse(this.describe('Duplicate value'));
  }

  notFound(extras?: Extras): void {
    this.refuse(this.describe('Not found'), extras);
  }

  atMostItems(most: number): void {
    const { length } = Array.isArray(this.written) ? this.written : this.entries;
    if (length > most) this.refuse(`Too many: ${length}: must have at most ${most} items`);
  }

  /** For words of the server's that have none of the forms above. */
  refuse(words: string, extras?: Extras, reason: Refusal['reason'] = 'invalid-value'): void {
    if (!this.run.isUnsure && !this.run.isUnknown(this.written)) this.record(words, extras, reason);
  }

  private checkAlone<T extends Value>(
    type: 'string' | 'number',
    zero: T,
    judge: (value: T) => [words: string, extras?: Extras] | undefined,
  ): boolean {
    const value = this.written ?? zero;
    if (typeof value !== type || this.run.isUnknown(value)) return true;
    const fault = judge(value as T);
    if (fault && (this.isSet || !this.run.isUnsure)) {
      this.record(fault[0], fault[1], this.isSet ? 'invalid-value' : 'missing-field');
    }
    return !fault;
  }

  private record(words: string, extras: Extras | undefined, reason: Refusal['reason']): void {
    const { path, isKey } = this;
    const message = `${formatPath(isKey ? path.slice(0, -1) : path)}: ${words}`;
    const against = extras?.against?.flatMap((other) => (other ? [other.path] : []));
    this.run.refusals.push({ reason, path, key: isKey || undefined, message, ...extras, against });
  }

  private describeUnsupported(supported: readonly string[]): string {
    return this.describe('Unsupported value', `supported values: ${supported.map((s) => `"${s}"`).join(', ')}`);
  }

  private describe(type: string, detail?: string): string {
    const { written = '' } = this;
    const isHidden = (typeof written === 'object' && written !== null) || (!this.isKey && this.run.isSecret(this.path));
    const shown = isHidden ? undefined : JSON.stringify(written ?? '');
    const cut = shown && shown.length > LONGEST_VALUE ? `${shown.slice(0, LONGEST_VALUE)}…` : shown;
    return [type, cut, detail].filter(Boolean).join(': ');
  }
}

/** Reports each field whose key an earlier one has. */
export function mustBeUnique(fields: readonly Field[], keyOf = (field: Field): unknown => field.value): void {
  const seen = new Set<unknown>();
  for (const field of fields) {
    const key = keyOf(field);
    if (seen.has(key)) field.duplicate();
    seen.add(key);
  }
}

/** Takes back what a shared check said about a field, where a kind overwrites it or has a narrower check. */
export function excuse({ run: { refusals }, path }: Field): void {
  refusals.splice(0, Infinity, ...refusals.filter((refusal) => !samePath(refusal.path, path)));
}
