import { at, hasUnknown, listAt, mapAt, select, stringAt, type Path } from '../../../data';
import { facts } from '../../../ecosystem/all';
import { anyOf } from '../../../ecosystem/patterns';
import { podSpecPath } from '../../../kubernetes/kinds';
import { mayShareNamespace, type KubeObject } from '../../../model/object';
import type { Index, Scope } from '../../../model/scope';
import { isBeside } from '../../../graph/deployed';
import { isInIdleVolume } from '../../../predictions/pods';
import { defaultClasses } from '../../../predictions/storage/classes';
import { nearest } from '../../../predictions/availability/workloads';

/**
 * Storage that lives on a node draws all its pods there, and a network share is not attached at all. People name
 * provisioners and classes as they like, so these are whole words of such a name.
 */
const UNATTACHED_WORDS = [
  ...['local', 'hostpath', 'host-path', 'no-provisioner', 'lvm', 'lvms', 'zfs', 'nfs', 'smb', 'fuse', 'manual'],
  ...facts((product) => product.unattachedStorage),
];
const NEVER_MOVES = new RegExp(`(?<![a-z])${anyOf(UNATTACHED_WORDS)}(?![a-z])`, 'i');
const HOSTNAME = 'kubernetes.io/hostname';

export interface AttachedClaim {
  path: Path;
  claim: KubeObject;
  mode: 'ReadWriteOnce' | 'ReadWriteOncePod';
}

/** The claims of a workload that a second pod, or a pod on a second node, cannot have. */
export function attachedClaims(workload: KubeObject, scope: Scope): AttachedClaim[] {
  return select(workload.data, 'volumes.*.persistentVolumeClaim.claimName', podSpecPath(workload.kind)).flatMap(
    ({ path, value }) => {
      if (isInIdleVolume(workload, path)) return [];
      const name = String(value);
      const claims = nearest(
        scope
          .named('PersistentVolumeClaim', name)
          .filter(
            (claim) =>
              mayShareNamespace(claim.namespace, workload.namespace) &&
              (isBeside(claim, workload) || (claim.namespace && workload.namespace)),
          ),
        workload,
      );
      const [claim] = claims;
      const modes = new Set(claims.flatMap(({ data }) => listAt(data, 'spec', 'accessModes')));
      if (!claim || modes.size !== 1 || scope.templates(claim.kind, { name }).length > 0) return [];
      if (modes.has('ReadWriteOncePod')) return { path, claim, mode: 'ReadWriteOncePod' };
      const isAttached =
        modes.has('ReadWriteOnce') &&
        !staysOnOneNode(workload, scope) &&
        !claims.some((each) => neverMoves(each, scope));
      return isAttached ? { path, claim, mode: 'ReadWriteOnce' } : [];
    },
  );
}

const nodes: Index = { kinds: ['Node'], keys: () => [''] };

function staysOnOneNode({ kind, data }: KubeObject, scope: Scope): boolean {
  const spec = at(data, ...podSpecPath(kind));
  const required = (key: string): string =>
    JSON.stringify(at(spec, 'affinity', key, 'requiredDuringSchedulingIgnoredDuringExecution') ?? '');
  return (
    Boolean(at(spec, 'nodeName') ?? at(spec, 'nodeSelector', HOSTNAME)) ||
    [required('podAffinity'), required('nodeAffinity')].some((terms) => terms.includes(HOSTNAME)) ||
    scope.inCluster(nodes, '').length === 1
  );
}

const unattached: Index = {
  kinds: ['PersistentVolume'],
  keys: ({ data, name }) => {
    const spec = mapAt(data, 'spec');
    const isUnattached =
      ['local', 'hostPath', 'nfs', 'cephfs'].some((source) => at(spec, source)) ||
      NEVER_MOVES.test(stringAt(spec, 'csi', 'driver') ?? '');
    return isUnattached ? [`named ${name}`, `class ${stringAt(spec, 'storageClassName') ?? ''}`] : [];
  },
};

function neverMoves({ data, origin }: KubeObject, scope: Scope): boolean {
  const [className, volume] = [stringAt(data, 'spec', 'storageClassName'), stringAt(data, 'spec', 'volumeName')];
  if (hasUnknown(className)) return true;
  const key = volume ? `named ${volume}` : `class ${className ?? ''}`;
  // A volume of no class in some other folder says nothing of a claim that takes the default.
  if (
    scope
      .find(unattached, key)
      .some((each) => volume || className !== undefined || each.origin.folder === origin.folder)
  )
    return true;
  const classes =
    className === undefined ? defaultClasses(scope, origin.folder) : scope.named('StorageClass', className);
  // A class's name is the only sign where its provisioner is out of sight.
  if (classes.length === 0) return NEVER_MOVES.test(className ?? '');
  return classes.some((each) => NEVER_MOVES.test(stringAt(each.data, 'provisioner') ?? ''));
}
