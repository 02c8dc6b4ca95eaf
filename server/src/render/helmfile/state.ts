// A helmfile as data, and what in it would have helmfile run or download something.
import { dirname, resolve } from 'node:path';
import type { Failure, Skip } from '../../model/build';
import type { Files } from '../../model/files';
import { fileUri, pathOf } from '../../model/uris';
import { quote } from '../../model/wording';
import { childOf, traced, type Traced } from '../../provenance/traced';
import { placeOf } from '../../provenance/written';
import { entriesAt, itemsAt, mapOf, mergeMaps, textAt } from '../gitops/fields';
import { documentsOf } from '../sources';
import { misspeltKeyIn } from './misspelt';

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const TOP_KEYS = words(
  'releases environments templates values repositories helmDefaults commonLabels missingFileHandler',
);
/** These say how a release is installed, and not what it holds. */
const OF_INSTALLING = `atomic cleanupOnFail createNamespace devel force historyMax kubeContext recreatePods skipDeps skipRefresh
  timeout verify wait waitForJobs disableValidation disableValidationOnInstall disableOpenAPIValidation`;
const DEFAULTS_KEYS = words(OF_INSTALLING);
const RELEASE_KEYS = words(
  `name namespace chart version values set condition installed inherit labels needs missingFileHandler ${OF_INSTALLING}`,
);
const ENVIRONMENT_KEYS = words('values kubeContext missingFileHandler');

/** One that is not inside a string, so that the text is YAML only once it has run. */
const BARE_ACTION = /^[^#\n'"]*(?<!\S)\{\{/m;

/** What a .gotmpl may hold: an action that is escaped for helmfile's later pass over a release, or a lookup. */
export const TEMPLATE_ACTION =
  /\{\{ *(?:`([^`\n]+)`|\.Environment\.Name|\.(?:(?:Environment\.)?Values|StateValues)((?:\.\w+)+)) *\}\}/g;

/** Undefined for a template that does more, or for text that does not parse. */
export function stateOf(files: Files, uri: string): Traced | undefined {
  const documents = documentsOf(files, uri);
  const text = files.text(uri) ?? '';
  const isTemplate = uri.endsWith('.gotmpl')
    ? text.replace(TEMPLATE_ACTION, '').includes('{{')
    : BARE_ACTION.test(text);
  if (isTemplate || documents.some(({ document }) => document!.problems.length > 0)) return undefined;
  const maps = documents.map((object) => traced({ object, path: [] })).filter(({ content }) => content instanceof Map);
  return maps.length > 0 ? maps.reduce(mergeMaps) : undefined;
}

export function environmentsOf(state: Traced): string[] {
  const names = entriesAt(state, 'environments').map(([name]) => name);
  return names.length > 0 ? names : ['default'];
}

/** The release, and the templates that it may inherit from. */
export const layersOf = (state: Traced, release: Traced): Traced[] => [
  release,
  ...(childOf(release, 'inherit') ? entriesAt(state, 'templates').map(([, template]) => template) : []),
];

export const pathIn = (uri: string, path: string): string => fileUri(resolve(dirname(pathOf(uri)), path));

const RUNNING = words('hooks secrets postRenderer helmBinary kustomizeBinary');

/** Only what is known to run nothing is let through. */
export function refusalOf(state: Traced, environment: string, release: Traced | undefined): Skip | Failure | undefined {
  const misspelt = release
    ? layersOf(state, release)
        .map((layer) => misspeltKeyIn(layer, 'ReleaseSpec'))
        .find(Boolean)
    : (misspeltKeyIn(state, 'HelmState') ?? misspeltKeyIn(childOf(state, 'helmDefaults'), 'HelmSpec'));
  if (misspelt) return misspelt;
  const maps: [Traced | undefined, Set<string>][] = [
    [state, TOP_KEYS],
    [childOf(state, 'helmDefaults'), DEFAULTS_KEYS],
    [childOf(state, 'environments', environment), ENVIRONMENT_KEYS],
    ...(release ? layersOf(state, release) : []).map((layer): [Traced, Set<string>] => [layer, RELEASE_KEYS]),
  ];
  const [key, field] = maps.flatMap(([map, known]) => entriesAt(map).filter(([each]) => !known.has(each)))[0] ?? [];
  if (!key || !field) return undefined;
  const why = RUNNING.has(key) ? 'Leadline runs nothing that a repository names' : 'Leadline does not follow that';
  return skipAt(field, `it has ${key}, and ${why}`, true);
}

export const skipAt = ({ from }: Traced, reason: string, isKey = false): Skip => ({
  skipped: reason,
  place: placeOf(from, isKey),
});

export const stateValuesEntries = (state: Traced, environment: string): Traced[] => [
  ...itemsAt(state, 'values'),
  ...itemsAt(state, 'environments', environment, 'values'),
];

/** What templates and conditions see as `.Values`. */
export function stateValuesOf(files: Files, uri: string, state: Traced, environment: string): Traced | Skip {
  let values = mapOf(state.from);
  for (const entry of stateValuesEntries(state, environment)) {
    const file = textAt(entry) && pathIn(uri, textAt(entry));
    const layer = file ? (/\.ya?ml$/.test(file) ? stateOf(files, file) : undefined) : entry;
    if (!layer && !(/\.ya?ml$/.test(file) && files.text(file)?.replace(/#.*/g, '').trim() === ''))
      return skipAt(entry, `${quote(textAt(entry))} is not a plain YAML file in this repository`);
    if (layer) values = mergeMaps(values, layer);
  }
  return values;
}
