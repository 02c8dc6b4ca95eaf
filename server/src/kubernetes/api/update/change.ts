// The two sides of an update, and the ways to say that a field cannot change.
// Follows staging/src/k8s.io/apimachinery/pkg/api/validation/objectmeta.go: ValidateImmutableField.
import { isDeepStrictEqual } from 'node:util';
import { at, isMap, type Path, type Value } from '../../../data';
import type { Version } from '../../version';
import { schemaUnder, type Schema } from '../schema';
import { keysOf } from './merge';

/** A difference between the live and the merged object that the server refuses. */
export interface RefusedChange {
  /** In the merged object. */
  path: Path;
  /** In the server's words, without the values that it prints. */
  message: string;
}

export const IMMUTABLE = 'field is immutable';

/** A dotted path, or its steps. */
type Where = string | Path;

const stepsOf = (where: Where): Path => (typeof where === 'string' ? where.split('.') : where);

/** One update, with both sides as the server stores them. The checks of each kind are written against it. */
export class Change {
  readonly refused: RefusedChange[] = [];

  constructor(
    private readonly before: Value,
    private readonly after: Value,
    private readonly schema: Schema,
    readonly version: Version,
    /** The live object's, which applying a file leaves alone. */
    readonly status: Value | undefined,
  ) {}

  old(where: Where): Value | undefined {
    return at(this.before, ...stepsOf(where));
  }

  next(where: Where): Value | undefined {
    return at(this.after, ...stepsOf(where));
  }

  differs(where: Where): boolean {
    return !isDeepStrictEqual(this.old(where), this.next(where));
  }

  refuse(where: Where, message: string): void {
    this.refused.push({ path: stepsOf(where), message });
  }

  /** Refuses each difference at or under a field, but for those whose dotted path matches `except`. */
  keep(where: Where, message = IMMUTABLE, except?: RegExp): void {
    const path = stepsOf(where);
    if (!this.differs(path) || except?.test(path.join('.'))) return;
    const steps = this.stepsInto(path, except !== undefined);
    if (!steps) return this.refuse(path, message);
    for (const step of steps) this.keep([...path, step], message, except);
  }

  /** Likewise, if the live object has a value there. */
  keepOnceSet(where: Where, message = IMMUTABLE): void {
    if (this.old(where) !== undefined) this.keep(where, message);
  }

  /** Undefined where the value is best shown as a whole. */
  private stepsInto(path: Path, hasExceptions: boolean): (string | number)[] | undefined {
    const [old, next] = [this.old(path), this.next(path)];
    // An exception may lie inside a map that comes or goes.
    const isHolder = hasExceptions && ['metadata', 'affinity'].includes(String(path.at(-1)));
    const [oldMap, nextMap] = isHolder ? [old ?? {}, next ?? {}] : [old, next];
    if (isMap(oldMap) && isMap(nextMap)) return Object.keys({ ...nextMap, ...oldMap });
    if (!Array.isArray(old) || !Array.isArray(next) || old.length !== next.length) return undefined;
    const schema = path.reduce<Schema | undefined>(schemaUnder, this.schema);
    if (!schema?.mergeKey) return old.every(isMap) ? [...old.keys()] : undefined;
    const oldKeys = keysOf(old, schema);
    const moved = keysOf(next, schema).filter((key, index) => key !== oldKeys[index]);
    return moved.length > 1 ? undefined : [...old.keys()];
  }
}

export interface UpdateChecks {
  check(change: Change): void;
  /** How to get the change all the same, if deleting the object and applying the file is not all there is to say. */
  cure?: string;
}

/** By `Kind` for the core group, else by `Kind.group`. */
export type UpdateTable = Record<string, UpdateChecks | undefined>;

/** For a kind of which all there is to say is which fields are immutable. */
export function keeping(...fields: string[]): UpdateChecks {
  return { check: (change) => fields.forEach((field) => change.keep(field)) };
}
