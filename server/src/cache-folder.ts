import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Leadline's part of the user's cache. */
export function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'leadline');
}

export function chartCacheFolder(): string {
  return resolve(process.env.LEADLINE_CACHE || join(cacheFolder(), 'charts'));
}

export function resultCacheFolder(): string {
  return resolve(process.env.LEADLINE_CACHE || cacheFolder(), 'results');
}
