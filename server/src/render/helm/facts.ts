// What the rules are told of a Helm release.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Fact } from '../../model/build';
import type { FileObject } from '../../model/file-object';
import { fileUri, folderOf } from '../../model/uris';
import { documentsOf } from '../sources';
import { DEFAULTS_FILE, uriIn } from './chart';
import { ReleaseView } from './release-view';
import { readsOf, type ChartReads } from './values/chart-reads';
import { chartTreeAt, type ChartTree } from './values/chart-tree';
import { checkSchemas, type RunHelm } from './values/schema-check';
import type { SchemaError } from './values/schema-errors';

/** The values that a release is given, and what its chart makes of them. */
export interface ReleaseValues {
  view: ReleaseView;
  tree: ChartTree;
  /** The documents of the chart's values.yaml, and then those of the release's values files. */
  given: readonly FileObject[];
  reads: ChartReads;
  /** As helm reports them. */
  schemaErrors: readonly SchemaError[];
}

declare module '../../model/build-facts' {
  interface BuildFacts {
    releaseValues: ReleaseValues;
  }
}

/** It runs helm at most once. */
export async function valuesFact(view: ReleaseView, runHelm: RunHelm): Promise<Fact> {
  const { files, release } = view;
  const tree = chartTreeAt(files, folderOf(release.entry));
  const checking = checkSchemas(view, tree, runHelm);
  // Helm is started first, and works meanwhile.
  await nextTurn();
  const uris = new Set([uriIn(folderOf(release.entry), DEFAULTS_FILE), ...release.values.map(fileUri)]);
  const given = [...uris].flatMap((uri) => documentsOf(files, uri));
  const reads = readsOf(
    tree,
    given.map(({ data }) => data),
  );
  return { name: 'releaseValues', data: { view, tree, given, reads, schemaErrors: await checking } };
}
