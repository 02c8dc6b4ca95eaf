import { at } from '../data';
import type { RunningPod } from '../kubernetes/disruption/running-pod';
import type { Fix } from '../model/rule';
import { set } from '../syntax/edit';
import { counted } from '../model/wording';
import type { Workload } from '../predictions/admission/workload';

export const ordinalOf = ({ name }: { name: string }): number => Number(name.slice(name.lastIndexOf('-') + 1));

/** A StatefulSet gives up its last pods, whichever of them are Pending. */
export function podsBeyond(count: number, { object, own }: Workload): RunningPod[] {
  const first = Number(at(object.data, 'spec', 'ordinals', 'start') ?? 0);
  return object.kind === 'StatefulSet' ? own.filter((pod) => ordinalOf(pod) >= first + count) : [];
}

/** None if that would stop a member of a StatefulSet that has a node. */
export function fewerReplicas(count: number, workload: Workload): Fix[] {
  if (podsBeyond(count, workload).some(({ node }) => node !== undefined)) return [];
  const edits = [set(['spec', 'replicas'], count)];
  return [{ id: 'fewer-replicas', commandId: 'fewer-replicas', title: `Run ${counted(count, 'replica')}`, edits }];
}
