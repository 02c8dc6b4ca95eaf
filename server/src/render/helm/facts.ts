// What the rules are told of a Helm release.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { at } from '../../data';
import type { Fact } from '../../model/build';
import type { FileObject } from '../../model/file-object';
import { fileUri, folderOf, isInside } from '../../model/uris';
import type { Written } from '../../provenance/written';
import { documentsOf } from '../sources';
import { CHART_FILE, DEFAULTS_FILE, uriIn, type Dependency } from './chart';
import { ReleaseView } from './release-view';
import { readsOf, type ChartReads } from './values/chart-reads';
import { chartTreeAt, dataIn, type ChartTree } from './values/chart-tree';
import { checkSchemas, type RunHelm } from './values/schema-check';
import type { SchemaError } from './values/schema-errors';
import { canCheckOffline } from './values/schema-files';

/** The values that a release is given, and what its chart makes of them. */
export interface ReleaseValues {
  view: ReleaseView;
  tree: ChartTree;
  /** The documents of the chart's values.yaml, and then those of the release's values files. */
  given: readonly FileObject[];
  reads: ChartReads;
  /** As helm reports them. */
  schemaErrors: readonly SchemaError[];
  /** The paths of the values that a template was reading when helm failed. */
  failedOn?: readonly string[][];
}

/** What the user's files give to one chart that is not theirs. */
export interface ChartValues {
  chart: string;
  /** It may be a range. */
  version: string;
  /** Where each file has them, the winning one last. */
  layers: readonly Written[];
  /** The chart may get more values than these. */
  hasHidden: boolean;
  /** The kind of the object that holds them, if they are those of its whole release. */
  declaredBy?: string;
  /** The chart is rendered, so its output is judged. */
  isAtHand?: boolean;
  isSchemaChecked?: boolean;
}

declare module '../../model/build-facts' {
  interface BuildFacts {
    releaseValues: ReleaseValues;
    chartValues: ChartValues;
  }
}

/** It runs helm at most once. */
export async function valuesFacts(
  view: ReleaseView,
  runHelm: RunHelm,
  { fetched = [], lacking = [] }: { fetched?: readonly string[]; lacking?: readonly Dependency[] } = {},
): Promise<Fact[]> {
  const { files, release } = view;
  const tree = chartTreeAt(files, folderOf(release.entry), fetched);
  const checking = checkSchemas(view, tree, runHelm);
  // Helm is started first, and works meanwhile.
  await nextTurn();
  const uris = new Set([uriIn(folderOf(release.entry), DEFAULTS_FILE), ...release.values.map(fileUri)]);
  const given = [...uris].flatMap((uri) => documentsOf(files, uri));
  const reads = readsOf(
    tree,
    given.map(({ data }) => data),
  );
  const values = { view, tree, given, reads, schemaErrors: await checking };
  const ofCharts = chartValuesIn(values, lacking).map((data): Fact => ({ name: 'chartValues', data }));
  return [{ name: 'releaseValues', data: values }, ...ofCharts];
}

/** Of a downloaded chart, or else of each dependency of the user's own. */
function chartValuesIn({ view, tree, given }: ReleaseValues, lacking: readonly Dependency[]): ChartValues[] {
  const { controlled, entry, isGuessed = false } = view.release;
  const own = given.filter(({ origin }) => !controlled?.archive || !isInside(origin.uri, folderOf(entry)));
  return tree.charts
    .filter(({ keys }) => keys.length === (controlled?.archive ? 0 : 1))
    .map(({ name, keys, listing, source }) => {
      const isAtHand = !lacking.some(({ key }) => key === keys[0]);
      return {
        chart: name,
        version: String(at(dataIn(source, CHART_FILE), 'version') ?? at(listing, 'version') ?? ''),
        layers: own.map((object) => ({ object, path: keys })),
        hasHidden: isGuessed,
        isAtHand,
        isSchemaChecked: !controlled?.skipsSchemas && source !== undefined && canCheckOffline(source),
      };
    });
}
