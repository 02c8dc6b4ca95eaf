// Gathers the tables in kinds/ into one.
import type { KindChecks, KindTable } from './kind-checks';

const tables = import.meta.glob<KindTable>('./kinds/*.ts', { eager: true, import: 'default' });

export const KIND_CHECKS: ReadonlyMap<string, KindChecks> = new Map(Object.values(tables).flatMap(Object.entries));
