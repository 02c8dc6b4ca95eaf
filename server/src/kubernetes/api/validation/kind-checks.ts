// The shape of the tables in kinds/.
import type { Version } from '../../version';
import type { Field } from './field';
import type { Format } from './formats';

/** What the server checks in a kind, after decoding it and filling in its defaults. */
export interface KindChecks {
  /** `dnsSubdomain`, if not given. The rest of the metadata is checked alike in all kinds. */
  name?: Format;
  /** In place of `name`, where versions differ. */
  nameIn?(version: Version): Format;
  /** The server answers it and stores nothing, so the usual checks of metadata do not run. */
  isQuestion?: boolean;
  /** @param object Its root. `apiVersion` tells the versions of a kind apart. */
  check?(object: Field): void;
}

/** By `Kind` for the core group, else by `Kind.group`. */
export type KindTable = Record<string, KindChecks>;

/** Every file in kinds/ is one such table. */
export function defineKinds(table: KindTable): KindTable {
  return table;
}
