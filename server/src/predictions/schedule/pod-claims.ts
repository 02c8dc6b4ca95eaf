// The claims of a workload's pods, from the files and the cluster.
import { at, isUnknown, select, stringAt, type Path, type Value } from '../../data';
import { claimNotFound, describeClaim, UNBOUND, type Storage } from '../../kubernetes/scheduling/claims';
import type { PodClaim } from '../../kubernetes/scheduling/pod';
import { readClaim } from '../../kubernetes/storage/volumes';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import type { Context } from '../../model/rule';
import type { Workload } from '../admission/workload';
import {
  CLAIM,
  claimsByName,
  CLASS,
  liveTwins,
  phaseOf,
  VOLUME,
  volumeOf,
  volumesByClaimRef,
  volumesByClass,
} from '../storage/claims';
import { admit, clusterKnows } from '../storage/classes';
import { forecastsFor } from '../storage/forecast';
import { nearest } from '../availability/workloads';

/** Leads from a pod's spec out to its StatefulSet's. */
export const OUTSIDE = 'volumeClaimTemplates';

function storageFor({ object }: Workload, { scope, version }: Context): Storage {
  const only = (found: readonly KubeObject[]): KubeObject | undefined => {
    const [first, other] = nearest(found, object);
    return other ? undefined : first;
  };
  return {
    version,
    volume: (name) => only(scope.named(VOLUME, name))?.data,
    storageClass: (name) => only(scope.named(CLASS, name))?.data,
    volumesOfClass: (name) =>
      clusterKnows(scope, VOLUME)
        ? scope.find(volumesByClass, name).map((each) => volumeOf(each, scope).object.data)
        : undefined,
  };
}

function fromData(data: Value, path: Path, workload: Workload, context: Context): PodClaim {
  const [{ className }, other] = admit(
    readClaim(data, workload.namespace),
    workload.object.origin.folder,
    context.scope,
  );
  return describeClaim(data, path, storageFor(workload, context), other ? '' : className);
}

/** Undefined if neither the files nor the cluster have it. */
function existing(name: string, path: Path, workload: Workload, context: Context): PodClaim | undefined {
  const { scope } = context;
  const { namespace, object } = workload;
  const inFiles = scope.named(CLAIM, name).filter((each) => mayShareNamespace(each.namespace, namespace));
  const live = liveTwins({ name, namespace }, CLAIM, scope);
  const [claim, other] = live.length > 0 ? live : nearest(inFiles, object);
  if (!claim || other) return other && { name, path };
  const described = fromData(claim.data, path, workload, context);
  if (described.volume !== undefined || described.waiting || phaseOf(claim) === 'Bound') return described;
  // A claim of the files that will not bind has a finding of its own.
  const { fate } = forecastsFor(claim, context)[0]!;
  const isCertain = fate.type === 'binds' && fate.volume.claimRef;
  if (isCertain) return { ...described, volume: fate.volume.object.data };
  const isStuck =
    inFiles.every(({ origin }) => origin.type === 'live') && !['binds', 'provisioned', 'unknown'].includes(fate.type);
  return isStuck ? { ...described, refusal: UNBOUND } : described;
}

/** Those that all replicas have in common, and the ephemeral ones. */
export function sharedClaims(workload: Workload, context: Context): PodClaim[] {
  const { scope } = context;
  const { object, written, namespace } = workload;
  const replaced = select(object.data, 'spec.volumeClaimTemplates.*.metadata.name').map(({ value }) => value);
  return select(written, 'volumes.*').flatMap(({ path: base, value: volume }) => {
    if (replaced.includes(at(volume, 'name') ?? null)) return [];
    const template = at(volume, 'ephemeral', 'volumeClaimTemplate');
    if (template != null)
      return {
        ...fromData(template, [...base, 'ephemeral'], workload, context),
        name: String(at(volume, 'name')),
        isEphemeral: true,
      };
    const path = [...base, 'persistentVolumeClaim', 'claimName'];
    const name = stringAt(written, ...path);
    if (!name || isUnknown(name)) return [];
    const isMadeElsewhere = (): boolean =>
      scope.inWorkspace(CLAIM, name).some((each) => mayShareNamespace(each.namespace, namespace)) ||
      scope.find(claimsByName, name).some((each) => mayShareNamespace(each.namespace, namespace));
    const found = existing(name, path, workload, context);
    return (
      found ?? (clusterKnows(scope, CLAIM) && !isMadeElsewhere() ? { name, path, refusal: claimNotFound(name) } : [])
    );
  });
}

/** Those of one pod of a StatefulSet. Undefined where nothing sets that pod apart from the others. */
export function ordinalClaims(
  workload: Workload,
  ordinal: number | undefined,
  context: Context,
): PodClaim[] | undefined {
  const { object, namespace } = workload;
  let isApart = ordinal === undefined;
  const claims = select(object.data, `spec.${OUTSIDE}.*`).map(({ path: base, value: template }) => {
    const [name, path] = [
      `${stringAt(template, 'metadata', 'name')}-${object.name}-${ordinal ?? 'N'}`,
      [...base.slice(1), 'metadata', 'name'],
    ];
    const found = existing(name, path, workload, context);
    isApart ||= found !== undefined || context.scope.find(volumesByClaimRef, name).length > 0;
    const data = { metadata: { name, namespace: namespace ?? null }, spec: at(template, 'spec') ?? null };
    return found ?? { ...fromData(data, path, workload, context), isEphemeral: true };
  });
  return isApart ? claims : undefined;
}
