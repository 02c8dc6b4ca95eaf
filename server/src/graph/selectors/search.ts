import { mapAt, type Path, type ValueMap } from '../../data';
import type { KubeObject } from '../../model/object';
import type { Scope } from '../../model/scope';
import { selectedWorkloads } from '../../predictions/selected';
import { releasesNear } from '../deployed';
import { labelKeys } from '../../predictions/pods';
import { meantBy } from './meant';
import { fits, looksIn, type Selector } from './rows';
import { PODS, selectedAnywhere, unmet } from './selection';

/** What one selector finds, near and far. The doubts and the evidence share it. */
export class SelectorSearch {
  readonly relation = 'selects';
  readonly path: Path;
  readonly wanted: ValueMap;
  private inScope?: readonly KubeObject[];
  private inWorkspace?: readonly KubeObject[];
  private places?: KubeObject[];
  private likeliest?: { found?: KubeObject };

  constructor(
    readonly from: KubeObject,
    readonly asks: Selector,
    readonly scope: Scope,
  ) {
    this.path = asks.path;
    this.wanted = mapAt(asks.selector, 'matchLabels') ?? {};
  }

  get targets(): readonly KubeObject[] {
    return (this.inScope ??= this.selectInScope());
  }

  /** What has its `matchLabels` in any namespace: in the workspace and, of pods, in the cluster. */
  get matching(): readonly KubeObject[] {
    return (this.inWorkspace ??= selectedAnywhere(this.from, this.asks.selector, this.asks.among, this.scope));
  }

  /** The selecting object as it would stand among its own objects, and among those of each release that it may be for. */
  get standings(): readonly KubeObject[] {
    const { from, wanted, scope } = this;
    const releases = (): KubeObject[] =>
      releasesNear(from, [from.name ?? '', ...Object.values(wanted).map(String)], scope);
    return (this.places ??= [from, ...releases().map(({ origin }) => ({ ...from, origin }))]);
  }

  /** Of a selector that finds nothing: the object that it is plainly for. */
  get meant(): KubeObject | undefined {
    const { asks, wanted, scope } = this;
    this.likeliest ??= {
      found: this.standings
        .flatMap((each) => meantBy(each, asks, wanted, scope))
        .find(({ namespace }) => looksIn(asks, namespace)),
    };
    return this.likeliest.found;
  }

  /** The labels that it asks for and `other` does not have. */
  lackedBy(other: KubeObject): ValueMap {
    return unmet(this.wanted, this.asks.among.labelsOf(other));
  }

  private selectInScope(): readonly KubeObject[] {
    const { asks, wanted, scope } = this;
    const { selector, among, namespaces = [undefined] } = asks;
    if (among === PODS) {
      const lists = namespaces.map((namespace) => selectedWorkloads(scope, selector, namespace).all);
      return lists.length === 1 ? lists[0]! : [...new Set(lists.flat())];
    }
    const keys = labelKeys(wanted);
    const candidates =
      keys.length > 0 ? scope.rarest(among.byLabel, keys) : among.kinds.flatMap((kind) => scope.all(kind));
    return candidates.filter((other) => looksIn(asks, other.namespace) && fits(asks, other));
  }
}
