// Has the user's helm check the values against the charts' schemas.
import { createHash } from 'node:crypto';
import QuickLRU from 'quick-lru';
import { fileUri } from '../../../model/uris';
import type { ToolResult } from '../../run';
import { CHART_FILE, DEFAULTS_FILE } from '../chart';
import { IGNORE_FILE } from '../helmignore';
import { ReleaseView } from '../release-view';
import { SCHEMA_FILE, sourcesIn } from './chart-source';
import type { ChartTree } from './chart-tree';
import { SCHEMA_FAILURE, schemaErrors, type SchemaError } from './schema-errors';
import { canCheckOffline } from './schema-files';

/** Runs the release's `helm template` with more arguments at its end. */
export type RunHelm = (more: string[]) => Promise<ToolResult | undefined>;

const DECIDING_FILES = [CHART_FILE, 'requirements.yaml', DEFAULTS_FILE, SCHEMA_FILE, IGNORE_FILE];
const answers = new QuickLRU<string, SchemaError[]>({ maxSize: 200 });

export async function checkSchemas(view: ReleaseView, tree: ChartTree, runHelm: RunHelm): Promise<SchemaError[]> {
  if (view.release.controlled?.skipsSchemas || !canCheckOffline(tree.source)) return [];
  // Templates have no say in it, so typing in one runs helm no second time.
  const texts = [
    ...sourcesIn(tree.source).flatMap((source) => DECIDING_FILES.map(source.read)),
    ...view.release.values.map((path) => view.files.text(fileUri(path))),
    view.release.parameters,
  ];
  const key = createHash('sha256').update(JSON.stringify(texts)).digest('hex');
  if (!answers.has(key)) {
    const result = await runHelm(['--skip-schema-validation=false']);
    if (result && 'text' in result) answers.set(key, []);
    else if (result && 'stderr' in result && result.stderr.includes(SCHEMA_FAILURE))
      answers.set(key, schemaErrors(result.stderr));
  }
  return answers.get(key) ?? [];
}
