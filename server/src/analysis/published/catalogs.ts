// Which catalogues a workspace uses: those of the command line, then those of each .leadline.yaml, or else the default.
import { resolve } from 'node:path';
import type { SettingsStore } from '../../config/settings';
import { isFileUri, pathOf } from '../../model/uris';

const DEFAULT_CATALOG = 'https://raw.githubusercontent.com/datreeio/CRDs-catalog/main';
/** In place of a catalogue, it only turns the default one off. */
export const NO_CATALOG = 'none';

export const isWebAddress = (location: string): boolean => /^https?:\/\//i.test(location);

/** Without a login or a query, either of which may hold a token. */
export const shownAddress = (url: string): string => url.replace(/\/\/[^/]*@/, '//').replace(/[?#].*/s, '');

export interface Catalogs {
  folders: string[];
  urls: string[];
  /** The URL to try last, if the user has chosen no catalogue. */
  fallback?: string;
}

export function catalogsOf(given: readonly string[], settings: SettingsStore): Catalogs {
  const configured = settings.configurations().filter(([folder, { catalogs }]) => catalogs && isFileUri(folder));
  const located = (folder: string, locations: readonly string[]): string[] =>
    locations.filter((each) => each !== NO_CATALOG).map((each) => (isWebAddress(each) ? each : resolve(folder, each)));
  const all = [...located('.', given), ...configured.flatMap(([uri, { catalogs }]) => located(pathOf(uri), catalogs!))];
  const [fallback] =
    given.length + configured.length === 0 ? located('.', [process.env.LEADLINE_CATALOG || DEFAULT_CATALOG]) : [];
  return {
    folders: [...new Set([...all, fallback ?? []].flat())].filter((each) => !isWebAddress(each)),
    urls: [...new Set(all)].filter(isWebAddress),
    fallback: fallback && isWebAddress(fallback) ? fallback : undefined,
  };
}
