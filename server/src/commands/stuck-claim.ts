// A claim that exists in a cluster, and how it is made anew, since its spec cannot change.
import { at, select, stringAt, type Value } from '../data';
import type { Command, CommandId } from '../model/command';
import { mayBeSameCluster, mayShareNamespace, type KubeObject } from '../model/object';
import type { Context } from '../model/rule';
import { remove, type Edit } from '../syntax/edit';
import { command, controllerOf, named, type Kubectl, type Target } from './kubectl';
import { quote } from '../model/wording';
import { CLAIM, claimsByName, claimsIn, liveTwins, phaseOf, type WrittenClaim } from '../predictions/storage/claims';
import { admit, clusterKnows, type AdmittedClaim } from '../predictions/storage/classes';
import type { Forecast } from '../predictions/storage/forecast';

/** How a StatefulSet names its claims. */
const ORDINAL_NAME = /.-.+-\d+$/;

export interface Recreation {
  id: CommandId;
  title: string;
  /** To `wish`. */
  edits: Edit[];
  /** Steps that come before anything is deleted. */
  first?: string[];
  /** It would cure the template's other Pending claims too. */
  isForAll?: boolean;
}

export class StuckClaim {
  readonly claim: AdmittedClaim;
  readonly target: Target;
  /** The StatefulSet's template that it is made from, at once, whenever it is deleted. */
  readonly template?: WrittenClaim;
  /** What it asks for when it is made anew, and the data that says so. */
  readonly wish: AdmittedClaim;
  readonly wishData: Value;
  readonly object: KubeObject;
  private readonly phase: string;

  /** @param mounters The pods on nodes that use it, if that is known. They hold up its deletion. */
  constructor(
    { written, claim }: Pick<Forecast, 'written' | 'claim'>,
    readonly context: Context,
    readonly kubectl: Kubectl,
    private readonly mounters?: readonly string[],
  ) {
    const { scope } = context;
    const { object, data } = written;
    this.object = object;
    this.claim = claim;
    this.phase = phaseOf(object) ?? 'Pending';
    this.target = { kind: CLAIM, name: claim.name, namespace: claim.namespace, data };
    const isThis = ({ name }: { name: string }): boolean => name === claim.name;
    this.template = scope
      .find(claimsByName, claim.name)
      .filter((other) => other.kind !== CLAIM && mayShareNamespace(other.namespace, claim.namespace))
      .filter((other) => other.origin.type === object.origin.type && mayBeSameCluster(other, object))
      .flatMap(claimsIn)
      .find(({ instances }) => instances.some(isThis));
    this.wish = this.template ? admit(this.template.instances.find(isThis)!, object.origin.folder, scope)[0] : claim;
    this.wishData = this.template?.data ?? data;
  }

  /** Who else decides what it asks for, as a sentence. */
  get maker(): string | undefined {
    const owner = controllerOf(this.template?.object ?? this.target);
    const managed = owner && `The ${owner.kind} ${quote(owner.name)} makes it, so a change belongs there.`;
    return this.template ? [`It comes from ${this.nameTemplate()}.`, managed ?? []].flat().join(' ') : managed;
  }

  /** Nothing if the command would hang or be undone. */
  recreated(recreation: Recreation): Command[] {
    const { template, mounters, phase } = this;
    if (phase !== 'Pending' && !mounters) return [];
    const isUndone = template
      ? recreation.edits.length > 0 && controllerOf(template.object)
      : controllerOf(this.target);
    if (isUndone) return [];
    return [template ? this.fromTemplate(template, recreation) : this.byHand(recreation)];
  }

  private nameTemplate(): string {
    const { data, object } = this.template!;
    return `the claim template ${quote(stringAt(data, 'metadata', 'name'))} of the StatefulSet ${quote(object.name)}`;
  }

  private deleting(claims: string[], pods: readonly string[]): string[] {
    const { kubectl, claim } = this;
    // A claim that is marked first gets no new pod, and goes with its last one.
    return [
      kubectl.onAll(CLAIM, claims, claim.namespace, 'delete', '--wait=false'),
      kubectl.deletePods(pods, claim.namespace),
    ];
  }

  private byHand({ id, title, edits, first = [] }: Recreation): Command {
    const { kubectl, target, claim, mounters = [] } = this;
    const binding = select(target.data, 'metadata.annotations.*')
      .filter(({ path }) => /^(pv|volume)\.kubernetes\.io\//.test(String(path[2])))
      .map(({ path }) => remove(path));
    const deletion =
      mounters.length > 0
        ? [...this.deleting([claim.name], mounters), kubectl.on(target, 'wait', '--for=delete', '--timeout=5m')]
        : [kubectl.on(target, 'delete', '--timeout=1m')];
    const mayHaveTemplate = ORDINAL_NAME.test(claim.name) && !clusterKnows(this.context.scope, 'StatefulSet');
    return command(
      { id, title, removes: true },
      [
        `deletes and recreates ${named('claim', [claim.name])}`,
        ...(mounters.length > 0 ? [`deletes ${named('pod', mounters)}`] : []),
        ...(mayHaveTemplate ? ['not for a claim of a StatefulSet, whose claim template must change'] : []),
      ],
      [
        kubectl.ifStill(this.phase, CLAIM, [claim.name], claim.namespace),
        ...first,
        ...kubectl.recreate(target, [...binding, ...edits], deletion),
      ],
    );
  }

  private fromTemplate({ object, base, instances }: WrittenClaim, recreation: Recreation): Command {
    const { id, title, edits, first = [], isForAll } = recreation;
    const { kubectl, claim, mounters = [] } = this;
    const isAsStuck = (twin: KubeObject): boolean =>
      phaseOf(twin) === this.phase && JSON.stringify(twin.data.spec) === JSON.stringify(at(this.target.data, 'spec'));
    const claims = instances
      .filter(
        (each) => each.name === claim.name || (isForAll && liveTwins(each, CLAIM, this.context.scope).some(isAsStuck)),
      )
      .map(({ name }) => name);
    // The controller makes a missing claim when it makes the claim's pod.
    const own = claims.map((name) => `${object.name}${name.slice(name.lastIndexOf('-'))}`);
    const pods = [...new Set([...own, ...mounters])];
    const inTemplate = edits.map((edit) => ({ ...edit, path: [...base, ...edit.path!] }) as Edit);
    const isChanged = edits.length > 0;
    return command(
      { id, title, removes: true },
      [
        ...(isChanged ? [`changes ${this.nameTemplate()}, which is recreated while its pods keep running`] : []),
        `deletes ${named('claim', claims)} and ${named('pod', pods)}, which the StatefulSet makes again`,
      ],
      [
        kubectl.ifStill(this.phase, CLAIM, claims, claim.namespace),
        ...first,
        ...(isChanged ? kubectl.recreateAroundPods(object, inTemplate) : []),
        ...this.deleting(claims, pods),
      ],
    );
  }
}
