import { resultCacheFolder } from '../cache-folder';
import { Cache } from './cache';

/** The user's cache, which the editor and the command line share. Undefined if it is turned off. */
export function openCache(): Cache | undefined {
  return process.env.LEADLINE_NO_CACHE ? undefined : new Cache(resultCacheFolder(), LEADLINE_BUILD);
}
