import type { Cache, Key } from '../cache/cache';
import { digestOf } from '../cache/digest';
import { perObject } from '../model/caching';
import type { ObjectText, Passed, Validation } from '../model/validation';

const KEY_LENGTH = 16;
const MOST_KEPT = 60_000;

const digestOfDocument = perObject(({ text }: ObjectText['document']) => digestOf(text));

export function keyOf(validation: Validation): string {
  const { document, path, definedBy, version, versionAssumed, partial, origin } = validation;
  const definition = typeof definedBy === 'string' ? definedBy : [digestOfDocument(definedBy.document), definedBy.path];
  const facts = [digestOfDocument(document), path, definition, version, versionAssumed, partial, origin];
  return digestOf(JSON.stringify(facts)).slice(0, KEY_LENGTH);
}

/** The objects of one project that the API server takes, from run to run. It keeps a hash of each, and nothing else. */
export class PassedValidations implements Passed {
  /** Says whether another thread has found that one passes. It is asked once, just before this thread would validate. */
  ahead?: (key: string) => boolean;
  private earlier?: Set<string>;
  private readonly used = new Set<string>();
  private hasNews = false;

  /** @param entry Is asked once the folders are known. */
  constructor(
    private readonly cache: Cache | undefined,
    private readonly entry: () => Key,
  ) {}

  has(validation: Validation): boolean {
    const key = keyOf(validation);
    if (this.knows(key)) this.used.add(key);
    else if (this.ahead?.(key)) this.addKey(key);
    return this.used.has(key);
  }

  knows(key: string): boolean {
    return this.used.has(key) || (this.earlier ??= new Set(this.stored())).has(key);
  }

  add(validation: Validation): void {
    this.addKey(keyOf(validation));
  }

  /** Keeps those that were used last, with what other runs have added meanwhile. */
  save(): void {
    if (!this.hasNews) return;
    this.hasNews = false;
    const keys = [...new Set([...[...this.used].reverse(), ...this.stored()])].slice(0, MOST_KEPT);
    this.cache?.set(this.entry(), Buffer.from(keys.join('')));
  }

  private addKey(key: string): void {
    // An editor makes one with each keystroke.
    if (this.used.size >= 2 * MOST_KEPT) this.used.clear();
    this.used.add(key);
    this.hasNews = true;
  }

  private stored(): string[] {
    const text = this.cache?.get(this.entry())?.toString() ?? '';
    return Array.from({ length: text.length / KEY_LENGTH }, (_, index) => text.substr(index * KEY_LENGTH, KEY_LENGTH));
  }
}
