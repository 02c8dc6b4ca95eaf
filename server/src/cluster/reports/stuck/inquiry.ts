import { select, stringAt } from '../../../data';
import { Computation } from '../../../engine/dependencies';
import { LiveObjects } from '../../../engine/live';
import { ObjectScope } from '../../../engine/queries';
import { contextFor } from '../../../engine/verdict';
import type { KnownCluster } from '../../../kubernetes/cluster/known-cluster';
import { LIVE_KINDS } from '../../../kubernetes/cluster/resources';
import { addToList } from '../../../kubernetes/label-indexes';
import type { KubeObject } from '../../../model/object';
import type { Context, Report } from '../../../model/rule';
import type { ClusterFacts } from '../../../model/scope';
import { RULES } from '../../../engine/rules';
import type { Kubectl } from '../../../commands/kubectl';

/** Puts a cluster's own objects before the rules that judge files. */
export class Inquiry {
  readonly context: Context;
  private readonly byKind = new Map<string, KubeObject[]>();
  private readonly mounters = new Map<string, string[]>();
  private readonly warnings = new Map<string, string>();

  constructor(
    private readonly known: KnownCluster,
    cluster: ClusterFacts,
    readonly kubectl: Kubectl,
  ) {
    const live = new LiveObjects();
    const { added } = live.apply({ changed: LIVE_KINDS.flatMap((kind) => known.objects(kind)) });
    for (const object of added) addToList(this.byKind, object.kind, object);
    this.context = contextFor(new ObjectScope({ outer: [], live: live.store, cluster }), {}, new Computation(() => {}));
    for (const { data, name = '', namespace } of this.all('Pod').filter((pod) =>
      stringAt(pod.data, 'spec', 'nodeName'),
    ))
      for (const { value } of select(data, 'spec.volumes.*.persistentVolumeClaim.claimName'))
        addToList(this.mounters, `${namespace}/${value}`, name);
    const timeOf = ({ data }: KubeObject): string =>
      stringAt(data, 'lastTimestamp') ?? stringAt(data, 'eventTime') ?? '';
    for (const { data } of this.all('Event').toSorted((a, b) => timeOf(a).localeCompare(timeOf(b))))
      this.warnings.set(stringAt(data, 'involvedObject', 'uid') ?? '', stringAt(data, 'message') ?? '');
  }

  all(kind: string): readonly KubeObject[] {
    return this.byKind.get(kind) ?? [];
  }

  /** The pods that hold up a claim's deletion, if that can be told: those on nodes, finished or not. */
  mountersOf({ name, namespace }: KubeObject): string[] | undefined {
    if (!this.known.knows('Pod', namespace)) return undefined;
    return this.mounters.get(`${namespace}/${name}`) ?? [];
  }

  /** The message of its latest warning event. */
  warningOn({ data }: KubeObject): string | undefined {
    const uid = stringAt(data, 'metadata', 'uid');
    return uid && this.warnings.get(uid);
  }

  /** What the rules with these ids say, infos last. */
  judge(object: KubeObject, ids: RegExp): { rule: string; report: Report; isInfo: boolean }[] {
    return RULES.filter(({ id, kinds }) => ids.test(id) && (kinds === '*' || kinds.includes(object.kind)))
      .flatMap((rule) =>
        [...(rule.check?.(object, this.context) ?? [])].map((report) => ({
          rule: rule.id,
          report,
          isInfo: (report.severity ?? rule.severity) === 'info',
        })),
      )
      .sort((a, b) => Number(a.isInfo) - Number(b.isInfo));
  }
}

export const identityOf = ({
  kind,
  namespace = 'default',
  name = '',
}: KubeObject): { kind: string; namespace: string; name: string } => ({ kind, namespace, name });
