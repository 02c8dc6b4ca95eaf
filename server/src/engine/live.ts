import { stringAt, type ValueMap } from '../data';
import type { KubeObject } from '../model/object';
import type { Report, Severity } from '../model/rule';
import { LIVE_POD } from '../model/scope';
import { identify, kindOf } from '../formats/kinds';
import { ObjectScope } from './queries';
import type { Settings } from '../config/settings';
import { Store, type StoredObject } from './store';
import { Verdict, type Checking } from './verdict';

/** The `origin.folder` of everything that comes from the cluster. */
export const LIVE_FOLDER = 'cluster';

/** Objects in ordinary Kubernetes shape. Of a removed one only `apiVersion`, `kind` and `metadata` are read. */
export interface LiveChanges {
  changed?: readonly ValueMap[];
  removed?: readonly ValueMap[];
}

const NOWHERE = { offset: 0 };

function liveObject(data: ValueMap): StoredObject {
  const identity = identify(data, kindOf(data) ?? '');
  const uri = `${identity.kind}/${identity.namespace ?? ''}/${identity.name} ${stringAt(data, 'apiVersion')}`;
  return {
    ...identity,
    partial: false,
    path: [],
    origin: { type: 'live', uri, folder: LIVE_FOLDER },
    piece: NOWHERE,
    ordinal: 0,
  };
}

/** Objects of a cluster or a saved dump. */
export class LiveObjects {
  private readonly objects = new Map<string, StoredObject>();

  constructor(readonly store = new Store(({ kind }) => (kind === 'Pod' ? LIVE_POD : kind))) {}

  apply({ changed = [], removed = [] }: LiveChanges): { added: KubeObject[]; removed: KubeObject[] } {
    const gone = [...removed, ...changed].flatMap((data) => this.delete(liveObject(data).origin.uri));
    const added = [...new Map(changed.map(liveObject).map((object) => [object.origin.uri, object])).values()];
    for (const object of added) {
      this.objects.set(object.origin.uri, object);
      this.store.add(object);
    }
    return { added, removed: gone };
  }

  clear(): void {
    for (const uri of [...this.objects.keys()]) this.delete(uri);
  }

  private delete(uri: string): StoredObject[] {
    const object = this.objects.get(uri);
    if (!object) return [];
    this.objects.delete(uri);
    this.store.delete(object);
    return [object];
  }
}

export interface JudgedObject {
  object: KubeObject;
  findings: { rule: string; severity: Severity; report: Report }[];
}

/** The objects that the node view shows, judged among themselves by the rules that judge files. */
export class BrowsedObjects {
  readonly objects = new LiveObjects();
  private readonly scope = new ObjectScope({ outer: [] }, this.objects.store);
  private readonly verdicts = new Map<KubeObject, Verdict>();
  private readonly stale = new Set<KubeObject>();

  constructor(
    private readonly checking: Checking,
    private readonly settings: () => Settings,
  ) {}

  apply(changes: LiveChanges): void {
    const { added, removed } = this.objects.apply(changes);
    for (const object of removed) {
      this.verdicts.get(object)?.forget();
      this.verdicts.delete(object);
      this.stale.delete(object);
    }
    for (const object of added) {
      this.verdicts.set(object, new Verdict(object, () => this.stale.add(object)));
      this.stale.add(object);
    }
  }

  clear(): void {
    this.recheckAll();
    this.verdicts.clear();
    this.stale.clear();
    this.objects.clear();
  }

  recheckAll(): void {
    for (const [object, verdict] of this.verdicts) {
      verdict.forget();
      this.stale.add(object);
    }
  }

  /** The objects that are new, or whose findings may have changed, since the last call. */
  takeJudged(): JudgedObject[] {
    const settings = this.settings();
    const stale = [...this.stale];
    this.stale.clear();
    return stale.map((object) => ({
      object,
      findings: this.verdicts
        .get(object)!
        .reports(this.scope, settings, this.checking)
        .map(({ rule, report }) => ({
          rule: rule.id,
          severity: (settings.levelOf(rule.id) as Severity | undefined) ?? report.severity ?? rule.severity,
          report,
        })),
    }));
  }
}
