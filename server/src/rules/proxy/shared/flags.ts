import { POD_KINDS } from '../../../kubernetes/kinds';
import { perObject } from '../../../model/caching';
import { containerFlags, listedFlags, mappedFlags, type Flag } from '../../flags';
import { K3S_CONFIG, RKE_CLUSTER, TALOS_CONFIG, type KubeObject } from '../../../model/object';
import { containersOf } from '../../../predictions/pods';

export const FLAG_KINDS = [...POD_KINDS, K3S_CONFIG, RKE_CLUSTER, TALOS_CONFIG];

/** The flags of each kube-proxy that an object starts. */
export const proxyCommands = perObject((object) => read(object).filter((flags) => flags.length > 0));

function read(object: KubeObject): Flag[][] {
  const { kind, data } = object;
  if (kind === K3S_CONFIG) return [listedFlags(data, ['kube-proxy-arg'])];
  if (kind === RKE_CLUSTER) return [mappedFlags(data, ['services', 'kubeproxy', 'extra_args'])];
  if (kind === TALOS_CONFIG) return [mappedFlags(data, ['cluster', 'proxy', 'extraArgs'])];
  return containersOf(object).map(({ path }) => containerFlags(data, path, 'kube-proxy'));
}

export function usesConfigFile(flags: readonly Flag[]): boolean {
  return flags.some(({ name }) => name === 'config');
}

/** Those that kube-proxy acts on. */
export function effectiveFlags(object: KubeObject, name: string): Flag[] {
  return proxyCommands(object).flatMap((flags) =>
    usesConfigFile(flags) ? [] : flags.filter((flag) => flag.name === name),
  );
}
