import { setImmediate as nextTurn } from 'node:timers/promises';
import { samePath } from '../../../data';
import type { SourceFault } from '../../../model/build';
import { fileUri, folderOf } from '../../../model/uris';
import unreadValue from '../../../rules/helm/unread-value';
import { documentsOf } from '../../sources';
import { DEFAULTS_FILE, uriIn } from '../chart';
import type { ReleaseView } from '../release-view';
import { readsOf } from './chart-reads';
import { chartTreeAt, type ChartTree } from './chart-tree';
import { schemaFaults, type RunHelm } from './schema-faults';
import { unreadValues } from './unread';

/** What is wrong in a release's values files, and in its chart's values.yaml. It runs helm at most once. */
export async function valueFaults(view: ReleaseView, runHelm: RunHelm): Promise<SourceFault[]> {
  const tree = chartTreeAt(view.files, folderOf(view.release.entry));
  const checking = schemaFaults(view, tree, runHelm);
  // Helm is started first, and works meanwhile.
  await nextTurn();
  const unread = unreadFaults(view, tree);
  const refused = await checking;
  const isSame = (a: SourceFault, b: SourceFault): boolean =>
    a.object === b.object && samePath(a.report.path!, b.report.path!) && a.report.key === b.report.key;
  // A stray key that the schema refuses is one fault: the error speaks, with the cure of the warning.
  return [
    ...refused.map((fault) => {
      const twin = unread.find((other) => isSame(fault, other));
      return twin ? { ...fault, report: { ...fault.report, fixes: twin.report.fixes } } : fault;
    }),
    ...unread.filter((fault) => !refused.some((other) => isSame(fault, other))),
  ];
}

function unreadFaults({ files, release }: ReleaseView, tree: ChartTree): SourceFault[] {
  const uris = new Set([uriIn(folderOf(release.entry), DEFAULTS_FILE), ...release.values.map(fileUri)]);
  const objects = [...uris].flatMap((uri) => documentsOf(files, uri));
  const reads = readsOf(
    tree,
    objects.map(({ data }) => data),
  );
  return objects.flatMap((object) =>
    unreadValues(tree, reads, object).map((report) => ({ rule: unreadValue, object, report })),
  );
}
