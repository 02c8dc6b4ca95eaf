import type { BuildAddress } from '../../model/build';
import type { Followed } from './declared-build';

export function addressOf({ root, declaration, declaredBuild }: Followed): BuildAddress {
  const { kind, namespace = '', name = '' } = declaration.identity;
  const { route } = declaration.cluster;
  const generated = [declaredBuild.name, ...declaredBuild.destination.route.slice(route.length)];
  const steps = [...route.map((cluster) => [cluster]), [kind, namespace, name]];
  return { root, steps: declaredBuild.kind === kind ? steps : [...steps, generated] };
}

/** Unlike a build's id, it does not change when other builds are found. */
export const keyOf = (followed: Followed): string => JSON.stringify(addressOf(followed));
