import { once, v8 } from '../libraries';

/**
 * In a run of a few seconds, V8's optimising compiler keeps a whole core busy, which helm, kustomize and the threads
 * could use. Without inlining it needs a third of that, and its code comes sooner.
 */
export const compileLessEagerly = once((): true => {
  v8().setFlagsFromString('--no-turbo-inlining');
  // The code that the launcher saves is only taken by a process with the same flags.
  process.prependListener('exit', () => v8().setFlagsFromString('--turbo-inlining'));
  return true;
});
