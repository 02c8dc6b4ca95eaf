import { samePath, startsWithPath, type Path } from '../../../data';
import type { Fleet } from '../../../kubernetes/scheduling/fleet';
import { Layout } from '../../../kubernetes/scheduling/layout';
import type { Pod } from '../../../kubernetes/scheduling/pod';
import { FILTERS, refusalOf } from '../../../kubernetes/scheduling/refusal';
import type { Context } from '../../../model/rule';
import { waitsForSurge } from '../../../predictions/admission/surge';
import { WORKLOAD_KINDS, workloadOf, type Workload } from '../../../predictions/admission/workload';
import { fleetIn, isPredictable, newPod, podsToPlace, SCHEDULE_NEEDS } from '../../../predictions/schedule/prospect';
import { shortfallOf } from '../../../predictions/schedule/shortfall';
import { counted } from '../../../model/wording';
import { defineAssist } from '../assist';
import { clusterNote } from '../storage/shared/cluster-note';

const MOST_ROWS = 12;
const CONSTRAINTS = ['nodeSelector', 'affinity', 'tolerations', 'topologySpreadConstraints'];

function isAboutPlacement(path: Path, specPath: Path): boolean {
  if ([['kind'], ['metadata', 'name'], ['spec', 'replicas']].some((each) => samePath(path, each))) return true;
  return (
    startsWithPath(path, specPath) && (CONSTRAINTS.includes(String(path[specPath.length])) || path.includes('requests'))
  );
}

/** The pod that says most: the first that finds no node, a rollout's extra one that finds none, or else the first. */
function telling(workload: Workload, fleet: Fleet, context: Context): { heading: string; pod: Pod; layout: Layout } {
  const { replicas, own, object } = workload;
  const shortfall = shortfallOf(workload, { fleet }, context);
  const lead = `${shortfall?.placed ?? replicas} of ${counted(replicas, 'pod')} can run`;
  if (shortfall) return { ...shortfall, heading: `${lead}. The nodes for the first that cannot:` };
  const surge = { pod: newPod(workload, fleet, context, true), layout: new Layout(fleet, context.version) };
  const surges = object.kind === 'Deployment' && own.length === replicas && waitsForSurge(workload);
  if (surges && refusalOf(surge.pod, surge.layout))
    return { ...surge, heading: `${lead}, but a rollout needs a place for one more. The nodes for that one:` };
  const replica = newPod(workload, fleet, context);
  return {
    heading: `${lead}. The nodes for the first, without this workload's own pods:`,
    pod: podsToPlace(workload, replica, [], context)[0] ?? replica,
    layout: new Layout(fleet, context.version, new Set(own)),
  };
}

export default defineAssist({
  kinds: WORKLOAD_KINDS,
  live: SCHEDULE_NEEDS,
  hover(object, { path }, context) {
    const fleet = fleetIn(context.scope);
    const workload = fleet && workloadOf(object, context.scope);
    if (!workload || !isAboutPlacement(path, workload.specPath) || !isPredictable(workload) || workload.spec.nodeName)
      return undefined;
    const { heading, pod, layout } = telling(workload, fleet, context);
    const tests = FILTERS.flatMap(({ title, prepare }) => {
      const test = prepare(pod, layout);
      const answers = layout.nodes.map((node) =>
        [test?.(node) ?? []]
          .flat()
          .map(({ detail }) => detail)
          .join(', '),
      );
      const isTelling = ['Cordon', 'Taints'].includes(title) ? answers.some(Boolean) : test !== undefined;
      return isTelling ? { title, answers } : [];
    });
    // Nodes with the same answers share a row.
    const rows = new Map<string, { names: string[]; cells: string[]; failures: number }>();
    for (const [index, { name }] of layout.nodes.entries()) {
      const cells = tests.map(({ answers }) => (answers[index] ? `✗ ${answers[index]}` : '✓'));
      const key = layout.nodes.length > MOST_ROWS ? cells.join() : name;
      if (!rows.has(key)) rows.set(key, { names: [], cells, failures: cells.filter((cell) => cell !== '✓').length });
      rows.get(key)!.names.push(name);
    }
    const sorted = [...rows.values()].sort((a, b) => a.failures - b.failures || a.names[0]!.localeCompare(b.names[0]!));
    const hidden = sorted.slice(MOST_ROWS).reduce((sum, { names }) => sum + names.length, 0);
    return [
      { paragraph: heading },
      {
        table: [
          ['Node', ...tests.map(({ title }) => title)],
          ...sorted
            .slice(0, MOST_ROWS)
            .map(({ names, cells }) => [
              names.length > 1 ? `${names[0]} and ${names.length - 1} more` : names[0]!,
              ...cells,
            ]),
        ],
      },
      ...(hidden > 0 ? [{ paragraph: `${counted(hidden, 'more node')} not shown.` }] : []),
      ...clusterNote(context.scope.cluster()),
    ];
  },
});
