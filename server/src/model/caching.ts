import type { KubeObject } from './object';
import type { Files } from './files';
import { WeakValues } from '../weak-values';

/** Works something out once for each key, and keeps it for as long as the function lasts. */
export function memoised<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key)!;
  };
}

/** Keeps what is read from an object alone for as long as the object lasts. */
export function perObject<T, Key extends object = KubeObject>(read: (object: Key) => T): (object: Key) => T {
  const known = new WeakMap<Key, T>();
  return (object) => {
    let result = known.get(object);
    if (result === undefined && !known.has(object)) known.set(object, (result = read(object)));
    return result!;
  };
}

/** The rules of one check share a context and its scope. Given either, they share this work until the check ends. */
export function perCheck<Check extends object, T>(
  read: (object: KubeObject, check: Check) => T,
): (object: KubeObject, check: Check) => T {
  const checks = new WeakMap<Check, Map<KubeObject, T>>();
  return (object, check) => {
    let known = checks.get(check);
    if (!known) checks.set(check, (known = new Map()));
    if (!known.has(object)) known.set(object, read(object, check));
    return known.get(object)!;
  };
}

/** Works something out once for each key in one snapshot of the files. */
export function perSnapshot<T>(read: (files: Files, key: string) => T): (files: Files, key: string) => T {
  const readIn = perObject((files: Files) => memoised((key: string) => read(files, key)));
  return (files, key) => readIn(files)(key);
}

/** The same for what is large: it is shared only while something else holds it. */
export function sharedInSnapshot<T extends object>(
  read: (files: Files, key: string) => T,
): (files: Files, key: string) => T {
  const heldIn = perObject<WeakValues<T>, Files>(() => new WeakValues());
  return (files, key) => heldIn(files).get(key) ?? heldIn(files).set(key, read(files, key));
}
