// The definitions that `leadline fetch` has kept. Each project has its own, so that none decides how another is judged.
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { chartCacheFolder } from '../../cache-folder';
import { isMap, type Value } from '../../data';
import { LOCAL_DISK } from '../../files/local-disk';
import { catalogPath, type KindName } from '../../kubernetes/api/custom/published';
import { readSchemaFile } from './schema-file';

export interface FetchedSchema {
  /** A URL with no login, or the name of a chart. */
  from: string;
  /** In milliseconds since 1970. */
  fetchedAt: number;
  schema: Value;
}

function pathFor(project: string, name: KindName): string {
  const digest = createHash('sha256').update(project).digest('hex').slice(0, 16);
  return join(chartCacheFolder(), 'definitions', digest, catalogPath(name)!);
}

/** What was fetched for this folder, or else for the nearest one above it. */
export function readFetched(folder: string, name: KindName): FetchedSchema | undefined {
  const kept = readSchemaFile(LOCAL_DISK, pathFor(folder, name));
  if (isMap(kept) && typeof kept.from === 'string' && kept.schema)
    return { from: kept.from, fetchedAt: Number(kept.fetchedAt), schema: kept.schema };
  return dirname(folder) === folder ? undefined : readFetched(dirname(folder), name);
}

export async function keepFetched(project: string, name: KindName, from: string, schema: Value): Promise<void> {
  const path = pathFor(project, name);
  const draft = `${path}.${randomUUID()}`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(draft, JSON.stringify({ from, fetchedAt: Date.now(), schema } satisfies FetchedSchema));
  await rename(draft, path);
}
