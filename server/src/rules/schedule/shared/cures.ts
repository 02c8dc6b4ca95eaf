// The edits that the model of the scheduler proves to give every pod a place.
import { isDeepStrictEqual } from 'node:util';
import { at, listAt } from '../../../data';
import type { Fleet } from '../../../kubernetes/scheduling/fleet';
import type { FitError } from '../../../kubernetes/scheduling/refusal';
import type { Context, Fix } from '../../../model/rule';
import { insert, type DataEdit } from '../../../syntax/edit';
import type { Workload } from '../../../predictions/admission/workload';
import { edited } from '../../../commands/kubectl';
import { listed } from '../../../model/wording';
import { candidatesFor, MOST_CHOICES, type Cure } from './candidates';
import { shortfallOf } from '../../../predictions/schedule/shortfall';
import { withWayMade } from './way-made';

const MOST_FAULTS = 3;
/** In placements of all the replicas. */
const SEARCH_BUDGET = 60;

/** Some cures together, the workload as they leave it, and what then still stops its pods. */
interface Attempt {
  cures: Cure[];
  changed: Workload;
  refusal?: FitError;
}

const targetOf = ({ edits: [edit] }: Cure): string =>
  edit!.path![0] === 'tolerations' ? 'tolerations' : edit!.path!.join();

/** Of several amounts for one request, only the largest that works is offered. */
const choiceOf = (cure: Cure): string => `${targetOf(cure)} ${cure.commandId === 'request-less' ? '' : cure.id}`;

function applied(workload: Workload, { edits }: Cure): Workload {
  // Admission has added tolerations after those that are written.
  const onAdmitted = edits.map((edit) =>
    edit.op === 'set' && edit.path.join() === 'tolerations' ? insert(['tolerations', 0], listAt(edit.value)[0]!) : edit,
  );
  return { ...workload, spec: edited(workload.spec, onAdmitted) as Workload['spec'], rollsOut: true };
}

/** No node has a label that gets mended, so that is a step forward even while something else stops the pod first. */
function getsFurther({ commandId }: Cure, before: FitError, after: FitError): boolean {
  const mendsLabel = commandId === 'respell-label' || commandId === 'change-label-value';
  return mendsLabel || !isDeepStrictEqual(before.decisive.path, after.decisive.path);
}

/** These replace no running pod until the others have started beside them, or never do. */
const keepsOldPods = ({ object: { kind, data } }: Workload): boolean =>
  kind === 'StatefulSet' || kind === 'ReplicaSet' || at(data, 'spec', 'updateStrategy', 'type') === 'OnDelete';

/** Those that work with the fewest changes. */
function search(workload: Workload, refusal: FitError, fleet: Fleet, context: Context): Attempt[] {
  const refusalFor = (changed: Workload): FitError | undefined =>
    (
      shortfallOf(changed, { fleet }, context) ??
      (keepsOldPods(changed) ? shortfallOf({ ...changed, rollsOut: false }, { fleet }, context) : undefined)
    )?.refusal;
  const working = new Map<string, Attempt>();
  let open: Attempt[] = [{ cures: [], changed: workload, refusal }];
  let budget = SEARCH_BUDGET;
  for (let faults = 1; faults <= MOST_FAULTS && working.size === 0; faults++)
    open = open.flatMap((before) =>
      candidatesFor(before.changed, before.refusal!, fleet).flatMap((cure): Attempt | [] => {
        const cures = [...before.cures, cure];
        const key = cures.map(choiceOf).sort().join();
        if (working.has(key) || before.cures.map(targetOf).includes(targetOf(cure)) || budget-- <= 0) return [];
        const changed = applied(before.changed, cure);
        const attempt = { cures, changed, refusal: refusalFor(changed) };
        if (!attempt.refusal) working.set(key, attempt);
        return attempt.refusal && getsFurther(cure, before.refusal!, attempt.refusal) ? attempt : [];
      }),
    );
  return [...working.values()].filter(({ cures }, index) => cures.length === 1 || index < MOST_CHOICES);
}

function asOneFix(cures: Cure[], { specPath }: Workload): Fix {
  const clauses = cures.map(({ title }, index) => (index === 0 ? title : title[0]!.toLowerCase() + title.slice(1)));
  return {
    id: cures.map(({ id }) => id).join('+'),
    // A last resort stays one beside other changes.
    commandId: (cures.find(({ commandId }) => commandId === 'tolerate-control-plane') ?? cures[0]!).commandId,
    title: listed(clauses),
    edits: cures.flatMap(({ edits }) =>
      edits.map((edit) => ({ ...edit, path: [...specPath, ...edit.path!] }) as DataEdit),
    ),
  };
}

export function curesFor(workload: Workload, refusal: FitError, fleet: Fleet, context: Context): Fix[] {
  return search(workload, refusal, fleet, context).map(({ cures, changed }) =>
    withWayMade(asOneFix(cures, workload), changed, fleet, context),
  );
}
