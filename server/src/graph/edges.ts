import type { KubeObject } from '../model/object';
import type { Scope } from '../model/scope';
import { quote } from '../model/wording';
import { nameEdgesOf, type NameEdge } from './names/edges';
import { selectorEdgesOf, type SelectorEdge } from './selectors/edges';
import { shownSelector } from './selectors/rows';
import { PODS } from './selectors/selection';

export type AnyEdge = NameEdge | SelectorEdge;

/** Every edge that starts at an object. */
export function edgesOf(object: KubeObject, scope: Scope): AnyEdge[] {
  return [...nameEdgesOf(object, scope), ...selectorEdgesOf(object, scope)];
}

/** Such as `Secret "tls"` or `pods with app=web`. */
export function describeAsked({ asks }: AnyEdge): string {
  if ('name' in asks) return `${asks.kind.split('.')[0]} ${quote(asks.name)}`;
  const [noun, labels] = [asks.among === PODS ? 'pods' : 'Services', shownSelector(asks.selector)];
  return labels ? `${noun} with ${labels}` : `all ${noun}`;
}
