import { isDeepStrictEqual } from 'node:util';
import { stringAt, type ValueMap } from '../../data';
import type { ClusterLink } from '../../analysis/cluster-link';
import { distinctLacks, type Lack } from '../../kubernetes/cluster/lacks';
import { DEFINITIONS_KEY, keyOfWanted, type Wanted } from '../../kubernetes/cluster/counterparts';
import type { Whole } from '../../kubernetes/cluster/trimming';
import { isRefusal } from '../client/problems';
import type { ClusterReader } from '../client/reader';
import { asUpdate, type Update } from '../client/source';
import { isListedForComparing, objectsByType, wantedDefinitions, wantedObjects } from './wanted';

/** A name is asked for once it has stood for this long. */
const TYPING_MS = 400;

interface Asked {
  wanted?: Wanted;
  objects: Map<string, Whole>;
  /** Why it could not be read. */
  lack?: Lack;
}

const keyOf = (object: ValueMap): string =>
  `${stringAt(object, 'metadata', 'namespace')}/${stringAt(object, 'metadata', 'name')}`;

/** Brings the live counterparts of the files' objects into the index, with the CRDs of their kinds. */
export class Counterparts {
  private readonly asked = new Map<string, Asked>();
  private following?: ClusterReader;
  private isDump = false;
  private timer?: NodeJS.Timeout;

  /** @param onChange Called when `lacks` may have changed. */
  constructor(
    private readonly link: ClusterLink,
    private readonly onChange = (): void => {},
  ) {}

  /** Why some files are not compared with the cluster, but for what has been said already. */
  lacks(said: readonly Lack[] = []): Lack[] {
    const lacks = [...this.asked.values()].flatMap(({ lack }) => lack ?? []);
    return distinctLacks(lacks, said).sort((a, b) => (a.explanation < b.explanation ? -1 : 1));
  }

  /** Reads them once. What cannot be read is a lack, never a failure. */
  async load(reader: ClusterReader, isDump: boolean): Promise<void> {
    this.isDump = isDump;
    const read = async (wanted: Wanted): Promise<void> => {
      this.receive(this.ask(wanted), await asUpdate(reader.call('listWhole', wanted)));
    };
    await read(wantedDefinitions(objectsByType(this.link)));
    await Promise.all(this.wanted().slice(1).map(read));
  }

  /** Keeps them current through this reader. What an earlier one read stays until this one answers. */
  follow(reader: ClusterReader, isDump: boolean): void {
    this.following = reader;
    this.isDump = isDump;
    for (const asked of this.asked.values()) asked.wanted = undefined;
    this.askAgain();
  }

  stop(): void {
    clearTimeout(this.timer);
    for (const key of [...this.asked.keys()]) this.drop(key);
    this.following = undefined;
  }

  filesChanged(): void {
    if (!this.following) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.askAgain(), TYPING_MS).unref();
  }

  receive(key: string, update: Update<Whole>): void {
    const asked = this.asked.get(key);
    if (!asked || update.type === 'alive') return;
    if (update.type === 'problem') {
      asked.lack = this.isWorthSaying(asked.wanted) ? update.problem : undefined;
      if (isRefusal(update.problem)) this.store(key, [], [...asked.objects.values()]);
    } else if (update.type === 'all') {
      asked.lack = undefined;
      const sent = new Set(update.objects.map(keyOf));
      const gone = [...asked.objects.values()].filter((object) => !sent.has(keyOf(object)));
      this.store(key, update.objects, gone);
    } else if (update.type === 'changed') this.store(key, update.objects, []);
    else this.store(key, [], update.objects);
    // The CRDs tell which custom resources are worth reading.
    if (key === DEFINITIONS_KEY) this.filesChanged();
    if (update.type === 'problem' || update.type === 'all') this.onChange();
  }

  /** A dump is asked for every kind, but is not expected to hold Secrets or kinds in which nothing is immutable. */
  private isWorthSaying(wanted: Wanted | undefined): boolean {
    if (!wanted) return false;
    return 'defining' in wanted ? wanted.defining.length > 0 : !this.isDump || isListedForComparing(wanted);
  }

  private wanted(): Wanted[] {
    const types = objectsByType(this.link);
    const definitions = [...(this.asked.get(DEFINITIONS_KEY)?.objects.values() ?? [])];
    return [wantedDefinitions(types), ...wantedObjects(types, this.isDump ? undefined : definitions)];
  }

  private ask(wanted: Wanted): string {
    const key = keyOfWanted(wanted);
    this.asked.set(key, { objects: new Map(), ...this.asked.get(key), wanted });
    return key;
  }

  private askAgain(): void {
    const all = new Map(this.wanted().map((wanted) => [keyOfWanted(wanted), wanted]));
    for (const key of [...this.asked.keys()]) if (!all.has(key)) this.drop(key);
    for (const [key, wanted] of all) {
      if (isDeepStrictEqual(wanted, this.asked.get(key)?.wanted)) continue;
      this.ask(wanted);
      this.following?.call('followWhole', wanted).catch(() => {});
    }
    this.onChange();
  }

  private drop(key: string): void {
    this.store(key, [], [...this.asked.get(key)!.objects.values()]);
    this.asked.delete(key);
    this.following?.call('unfollow', key).catch(() => {});
  }

  private store(key: string, sent: Whole[], removed: Whole[]): void {
    const { objects } = this.asked.get(key)!;
    const changed = sent.filter((object) => !isDeepStrictEqual(objects.get(keyOf(object)), object));
    for (const object of removed) objects.delete(keyOf(object));
    for (const object of changed) objects.set(keyOf(object), object);
    if (key === DEFINITIONS_KEY) this.link.applyLive({ changed, removed });
    else this.link.applyCounterparts({ changed, removed });
  }
}
