// The one view of a schema that built-in and custom kinds share.
import type { Value } from '../../data';
import type { Version } from '../version';

/** What may stand at one place of an object, built-in or custom. The words are OpenAPI's. */
export interface Schema {
  /** Unset if any value will do, and for `int-or-string` and `quantity`. */
  type?: 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean';
  /** For built-in kinds: `int32`, `int64`, `bytes`, `time`, `micro-time`, `int-or-string` or `quantity`. */
  format?: string;
  /** The fields of every version. It has no prototype, so any key may be looked up. */
  readonly properties?: Readonly<Record<string, Schema | undefined>>;
  /** What every other key holds. */
  additionalProperties?: Schema;
  items?: Schema;
  /** For built-in kinds this is a hint for completion: what the server requires is in its code. */
  readonly required?: readonly string[];
  /** Likewise. */
  enum?: readonly Value[];
  /** Only a custom kind's schema has these two. */
  default?: Value;
  description?: string;
  /** The Go type of a built-in struct, such as `core.v1.Container`. */
  name?: string;
  /** The first and the last version that have this field, if others lack it. */
  since?: Version;
  until?: Version;
  /** How a strategic merge patch treats this field. */
  patchStrategy?: string;
  mergeKey?: string;
}

/** A kind in one API version. */
export interface Definition {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  schema: Schema;
  /** Set if it is published, and so may not be the cluster's. It follows "the definition", as in `in the catalogue crds`. */
  source?: string;
}

export function existsIn({ since = 0, until = Infinity }: Schema, version: Version): boolean {
  return since <= version && version <= until;
}

/** What a key of a map, or an item of a list, holds. */
export function schemaUnder(schema: Schema | undefined, step: string | number): Schema | undefined {
  return typeof step === 'number' ? schema?.items : (schema?.properties?.[step] ?? schema?.additionalProperties);
}
