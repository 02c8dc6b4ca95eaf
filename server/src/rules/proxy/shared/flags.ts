import { INSTALLERS } from '../../../ecosystem/installers';
import { POD_KINDS } from '../../../kubernetes/kinds';
import { perObject } from '../../../model/caching';
import { containerFlags, listedFlags, mappedFlags, type Flag } from '../../flags';
import type { KubeObject } from '../../../model/object';
import { containersOf } from '../../../predictions/pods';

export const FLAG_KINDS = [...POD_KINDS, ...INSTALLERS.keys()];

/** The flags of each kube-proxy that an object starts. */
export const proxyCommands = perObject((object) => read(object).filter((flags) => flags.length > 0));

function read(object: KubeObject): Flag[][] {
  const { kind, data } = object;
  const place = INSTALLERS.get(kind)?.proxyFlags;
  if (place) return [(place.form === 'list' ? listedFlags : mappedFlags)(data, [...place.section, ...place.keys])];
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
