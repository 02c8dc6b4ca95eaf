import { unwatchFile, watchFile } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { stringAt } from '../../data';
import { explanationsOf } from '../../kubernetes/cluster/lacks';
import { KnownCluster, type Changes } from '../../kubernetes/cluster/known-cluster';
import type { LiveKind } from '../../kubernetes/cluster/resources';
import type { ClusterProblem, ClusterSource, ClusterState, NodeChanges, NodeSummary } from '../../protocol';
import type { ClusterFacts } from '../../model/scope';
import type { ClusterLink } from '../../analysis/cluster-link';
import { Counterparts } from './counterparts';
import { KindFreshness } from './kind-freshness';
import { kubectlFlags, summarise } from '../reports/node-summary';
import { asClusterError, isRefusal } from '../client/problems';
import { ClusterReader } from '../client/reader';
import { CHECKED_QUERIES, DUMP_COMMAND } from './needs';
import { SlowChanges } from './slow-changes';
import type { Update } from '../client/source';

export interface SessionListener {
  onState(state: ClusterState): void;
  onNodes(changes: NodeChanges): void;
  onNotice(notice: string): void;
}

const BATCH_MS = 50;
const DUMP_POLL_MS = 1000;
/** A state that differs only by less than this much time is not sent. */
const TIME_STEP_MS = 20_000;
const CHECKED_KINDS = CHECKED_QUERIES.map(({ kind }) => kind);
const BESIDE_NODES = CHECKED_QUERIES.filter(({ kind }) => kind !== 'Node');

/** The one context or dump that the editor has open: its nodes, its state, and its part in the checks of files. */
export class ClusterSession {
  reader?: ClusterReader;
  private source?: ClusterSource;
  private label?: string;
  private state: ClusterState = { phase: 'closed' };
  private checksOn = false;
  private version?: string;
  private savedAt?: number;
  private facts?: ClusterFacts;
  private readonly kindFreshness = new KindFreshness();
  private readonly known = new KnownCluster();
  private readonly pods = new SlowChanges((changes) => this.link.applyLive(changes));
  private readonly counterparts: Counterparts;
  private readonly shown = new Map<string, NodeSummary>();
  private readonly removed = new Set<string>();
  private batch?: NodeJS.Timeout;

  constructor(
    private readonly link: ClusterLink,
    private readonly listener: SessionListener,
  ) {
    this.counterparts = new Counterparts(link, () => this.publish());
    link.listen(({ type }) => type === 'file' && this.counterparts.filesChanged());
    link.listen(({ type }) => type === 'settings' && this.sendNodesSoon());
  }

  get isLive(): boolean {
    return this.source !== undefined && !('snapshot' in this.source);
  }

  /** The context's, or the dump's. */
  get name(): string {
    return this.label ?? '';
  }

  /** The file name of the open dump. */
  get dumpName(): string | undefined {
    return this.isLive ? undefined : this.label;
  }

  async open(source: ClusterSource): Promise<void> {
    this.forget();
    this.setSource(source);
    this.publish();
    await this.refresh();
  }

  /** Reads the dump again, or the kubeconfig and logs in afresh. The data stays, unless the context has changed. */
  async refresh(): Promise<void> {
    const { source } = this;
    if (!source) return;
    void this.reader?.close();
    const reader = (this.reader = new ClusterReader(
      { dumpCommand: DUMP_COMMAND },
      (kind, update) => this.receive(kind, update),
      (notice) => this.listener.onNotice(notice),
      (key, update) => this.counterparts.receive(key, update),
    ));
    try {
      const { label, savedAt } = await reader.call('open', source);
      if (reader !== this.reader) return;
      if (label !== this.label) this.forget();
      this.label = label;
      this.savedAt = savedAt;
      if (!this.known.hasListed('Node')) this.forgetKind('Node');
      reader.call('follow', { kind: 'Node' }).catch(() => {});
      this.followChecks();
      if (this.version !== undefined) void this.readVersion();
    } catch (error) {
      if (reader !== this.reader) return;
      this.kindFreshness.interrupt('Node', asClusterError(error).problem);
    }
    this.publish();
  }

  async close(problem?: ClusterProblem): Promise<void> {
    const { reader } = this;
    this.reader = undefined;
    this.setSource(undefined);
    this.forget();
    this.sendState({ phase: problem ? 'failed' : 'closed', problem });
    await reader?.close();
  }

  setChecks(enabled: boolean): void {
    if (enabled === this.checksOn || this.label === undefined) return;
    this.checksOn = enabled;
    for (const { kind } of BESIDE_NODES) this.forgetKind(kind);
    this.publish();
    if (enabled) this.link.applyLive({ changed: this.known.objects('Node') });
    this.followChecks();
    if (enabled && this.version === undefined) void this.readVersion();
  }

  private readonly rereadDump = (): void => void this.refresh();

  private setSource(source: ClusterSource | undefined): void {
    if (this.source && 'snapshot' in this.source) unwatchFile(this.source.snapshot, this.rereadDump);
    this.source = source;
    // Polling follows the path, so it also sees a file that is replaced, or deleted and put back.
    if (source && 'snapshot' in source)
      watchFile(source.snapshot, { interval: DUMP_POLL_MS, persistent: false }, this.rereadDump);
  }

  private followChecks(): void {
    const { reader } = this;
    for (const query of BESIDE_NODES)
      (this.checksOn ? reader?.call('follow', query) : reader?.call('unfollow', query.kind))?.catch(() => {});
    if (this.checksOn && reader) this.counterparts.follow(reader, !this.isLive);
    else this.counterparts.stop();
  }

  private async readVersion(): Promise<void> {
    const { reader } = this;
    const version = await reader?.call('version').catch(() => undefined);
    if (reader !== this.reader || version === undefined) return;
    this.version = version;
    this.publish();
  }

  private receive(kind: LiveKind, update: Update): void {
    if (kind !== 'Node' && !this.checksOn) return;
    if (update.type === 'problem') this.receiveProblem(kind, update.problem);
    else {
      // Without a list, it is left over from before the checks were turned off and on.
      if (update.type !== 'all' && !this.known.hasListed(kind)) return;
      this.kindFreshness.confirm(kind, this.savedAt ?? Date.now());
      if (update.type !== 'alive') {
        const changes =
          update.type === 'all'
            ? this.known.setList(BESIDE_NODES.find((query) => query.kind === kind) ?? { kind }, update.objects)
            : this.known.update(kind, { [update.type]: update.objects });
        if (kind === 'Pod') this.pods.add(changes, update.type === 'all');
        else if (this.checksOn) this.link.applyLive(changes);
        if (kind === 'Node') this.receiveNodes(changes, update.type === 'all');
      }
    }
    this.publish();
  }

  private receiveProblem(kind: LiveKind, problem: ClusterProblem): void {
    // Nodes that were seen stay in the view, marked stale.
    const staysInView = kind === 'Node' && this.known.hasListed(kind);
    if (!isRefusal(problem) || staysInView) return this.kindFreshness.interrupt(kind, problem);
    this.kindFreshness.refuse(kind, problem);
    const changes = this.known.setRefused({ kind }, problem);
    if (kind === 'Pod') this.pods.add(changes, true);
    else if (changes.removed.length > 0) this.link.applyLive(changes);
  }

  private receiveNodes(changes: Changes, isWholeList: boolean): void {
    this.link.browsed.apply(changes);
    for (const node of changes.removed) this.removed.add(stringAt(node, 'metadata', 'name') ?? '');
    if (!isWholeList) return this.sendNodesSoon();
    this.sendNodes();
    // The server may have been away for an upgrade.
    if (this.state.phase !== 'ready' || this.version === undefined) void this.readVersion();
  }

  private sendNodesSoon(): void {
    this.batch ??= setTimeout(() => this.sendNodes(), BATCH_MS);
  }

  private sendNodes(): void {
    clearTimeout(this.batch);
    this.batch = undefined;
    const removed = [...this.removed].filter((name) => this.shown.delete(name));
    this.removed.clear();
    const changed = this.link.browsed
      .takeJudged()
      .map((judged) => summarise(judged, this.kubectlFlags()))
      .filter((node) => !isDeepStrictEqual(this.shown.get(node.name), node));
    for (const node of changed) this.shown.set(node.name, node);
    if (changed.length > 0 || removed.length > 0) this.listener.onNodes({ reset: false, changed, removed });
  }

  kubectlFlags(): string[] {
    const { source, label } = this;
    return !source || 'snapshot' in source ? [] : kubectlFlags(source.kubeconfig, label ?? '');
  }

  private forgetKind(kind: LiveKind): void {
    this.known.forget(kind);
    this.kindFreshness.forget(kind);
    if (kind === 'Pod') this.pods.clear();
  }

  private forget(): void {
    this.checksOn = false;
    this.counterparts.stop();
    this.label = this.version = this.savedAt = undefined;
    this.shareFacts(undefined);
    for (const collection of [this.known, this.kindFreshness, this.shown, this.removed, this.pods, this.link.browsed])
      collection.clear();
    this.listener.onNodes({ reset: true, changed: [], removed: [] });
  }

  /** Tells the checks and the editor how things stand. Neither hears what it already knows. */
  private publish(): void {
    const { kindFreshness, known, label, version, savedAt } = this;
    const problem = kindFreshness.problemWith('Node');
    const checks = this.checksOn ? kindFreshness.stateOf(CHECKED_KINDS) : undefined;
    const unknown = checks && known.lacks();
    const stale = checks?.phase === 'stale' ? { since: checks.staleSince } : undefined;
    const notCompared = explanationsOf(this.counterparts.lacks(unknown));
    const knownKinds = known.knownKinds();
    this.shareFacts(checks && { context: label ?? '', version, knownKinds, unknown, savedAt, stale });

    const [withProblem, without] = known.hasListed('Node')
      ? (['stale', 'ready'] as const)
      : (['failed', 'connecting'] as const);
    this.sendState({
      phase: problem ? withProblem : without,
      label,
      isSnapshot: !this.isLive,
      problem,
      asOf: kindFreshness.asOf('Node'),
      serverVersion: version,
      unknown: unknown && explanationsOf(unknown),
      ...(checks && notCompared.length > 0 && { notCompared }),
      checks,
    });
  }

  private shareFacts(facts: ClusterFacts | undefined): void {
    if (isDeepStrictEqual(facts, this.facts)) return;
    this.facts = facts;
    this.link.setCluster(facts);
  }

  private sendState(state: ClusterState): void {
    const elapsed = Math.abs((state.asOf ?? 0) - (this.state.asOf ?? 0));
    const isSameTime = this.isLive ? elapsed < TIME_STEP_MS : elapsed === 0;
    if (isSameTime && isDeepStrictEqual({ ...state, asOf: 0 }, { ...this.state, asOf: 0 })) return;
    this.state = state;
    this.listener.onState(state);
  }
}
