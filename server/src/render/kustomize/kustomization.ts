// Reads which files an overlay is made of.
import { dirname, join, resolve } from 'node:path';
import { isMap } from '../../data';
import type { Files } from '../../model/files';
import { fileUri } from '../../model/uris';
import { quote } from '../../model/wording';
import { DOWNLOADS_NOTHING, withoutLogin } from '../offline';
import { documentsOf } from '../sources';
import { documentsInline, documentsNamed, isInline, wholeOf } from './accumulation';
import { helmEntriesIn, type HelmEntry } from './helm-entries';
import { itemsOf, settingsAt, textOf, type Written } from '../../provenance/written';
import { perObject, perSnapshot } from '../../model/caching';

export const KUSTOMIZATION_FILES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** A file or folder that a kustomization or one of its transformers names. */
export interface Mention {
  name: string;
  path: string;
  entry: Written;
}

/** One kustomization file. All paths are absolute. */
export interface Layer {
  path: string;
  written?: Written;
  isComponent: boolean;
  /** It is Flux's object of the same name, which kustomize cannot build. */
  isForeign: boolean;
  namespace?: string;
  /** The kustomization files that it builds on. */
  bases: string[];
  resources: string[];
  patches: string[];
  /** All that it names. */
  mentions: Mention[];
  /** Those that are addresses, and stand in the kustomization itself. */
  remotes: Mention[];
  charts: HelmEntry[];
  /** The files that it reads itself, without those of its bases. */
  files: string[];
  /** The YAML files in its folder that it does not name. */
  unnamed: string[];
  /** It can change what rules read, so its resources are not whole objects. */
  modifies: boolean;
  /** Kustomize may find paths in it that are not among `mentions`. */
  hasHiddenPaths: boolean;
  /** Why kustomize may not be run on it as it is. What it names is then not all among its files. */
  obstacle?: string;
}

const HARMLESS_KEYS = new Set(
  'apiVersion kind metadata resources bases namespace commonAnnotations sortOptions buildMetadata'.split(' '),
);
const INCLUDED = ['resources.*', 'bases.*', 'components.*'];
const PLUGINS = ['generators.*', 'transformers.*', 'validators.*'];
const PATCHES = ['patches.*.path', 'patches.*', 'patchesStrategicMerge.*', 'patchesJson6902.*.path'];
const GENERATOR_FILES = ['files.*', 'envs.*', 'env'];
const INPUTS = [
  ...['crds.*', 'configurations.*', 'openapi.path', 'replacements.*.path'],
  ...['configMapGenerator', 'secretGenerator'].flatMap((key) => GENERATOR_FILES.map((field) => `${key}.*.${field}`)),
];
const PLUGIN_PATCHES = ['path', 'paths.*'];
const PLUGIN_INPUTS = [...GENERATOR_FILES, 'replacements.*.path', 'targetFilePath'];

const URL_LIKE = /^(git::|[\w+]+:\/\/|[\w.-]+@[\w.-]+:|github\.com[:/])/i;
/** These are addresses only if nothing on the disk has the name. */
const HOST_LIKE = /^([\w.-]+@[\w.-]+\.[a-z]+|gitlab\.com|bitbucket\.org)\/|\?(ref|version)=/i;

export const kustomizationIn = perSnapshot((files, folder): string | undefined =>
  KUSTOMIZATION_FILES.map((name) => join(folder, name)).find((path) => files.exists(fileUri(path))),
);

export function kustomizationAt(files: Files, path: string): Written | undefined {
  const document = documentsOf(files, fileUri(path)).find(({ data }) => isMap(data));
  return document && wholeOf(document);
}

export const isRemote = (files: Files, { name, path }: Mention): boolean =>
  URL_LIKE.test(name.trim()) || (HOST_LIKE.test(name) && !files.exists(fileUri(path)));

const settingsIn = (holders: readonly Written[], patterns: string[]): Written[] =>
  holders.flatMap((holder) => patterns.flatMap((pattern) => settingsAt(holder, pattern)));

function mentionsIn(holders: readonly Written[], patterns: string[], folder: string): Mention[] {
  return settingsIn(holders, patterns)
    .filter((entry) => textOf(entry) && !isInline(textOf(entry)))
    .map((entry) => {
      const isKeyed = String(entry.path.at(-2)).toLowerCase() === 'files';
      const name = isKeyed ? textOf(entry).replace(/^[^=/]*=/, '') : textOf(entry);
      return { name, path: resolve(folder, name), entry };
    });
}

/** The documents that configure generators and transformers, also through folders, whose kustomizations join `seen`. */
function pluginsIn(files: Files, entries: readonly Written[], folder: string, seen: Set<string>): Written[] {
  return entries.flatMap((entry) => {
    if (isInline(textOf(entry))) return documentsInline(entry);
    const path = kustomizationIn(files, resolve(folder, textOf(entry)));
    if (!path) return documentsNamed({ files, folder }, entry).flatMap((one) => [one, ...itemsOf(one, 'items')]);
    const written = seen.has(path) ? undefined : kustomizationAt(files, path);
    seen.add(path);
    return written ? pluginsIn(files, settingsIn([written], INCLUDED), dirname(path), seen) : [];
  });
}

const yamlFilesIn = ({ disk }: Files, folder: string): string[] =>
  disk.entriesOf(folder).flatMap(({ name }) => (/^[^.].*\.ya?ml$/.test(name) ? join(folder, name) : []));

export const readLayer = perSnapshot(layerAt);

/** Works something out once for a base that many overlays share. */
export function perLayer<T>(read: (layer: Layer, files: Files) => T): (layer: Layer, files: Files) => T {
  const readIn = perObject((files: Files) => perObject((layer: Layer) => read(layer, files)));
  return (layer, files) => readIn(files)(layer);
}

function layerAt(files: Files, path: string): Layer {
  const folder = dirname(path);
  const written = kustomizationAt(files, path);
  const own = written ? [written] : [];
  const ofPluginFolders = new Set<string>();
  const plugins = pluginsIn(files, settingsIn(own, PLUGINS), folder, ofPluginFolders);
  const builtIn = plugins.filter((plugin) => textOf(plugin, 'apiVersion') === 'builtin');

  const included = mentionsIn(own, INCLUDED, folder);
  const includedOrRun = [...included, ...mentionsIn(own, PLUGINS, folder)];
  const patches = [...mentionsIn(own, PATCHES, folder), ...mentionsIn(builtIn, PLUGIN_PATCHES, folder)];
  const inputs = [...mentionsIn(own, INPUTS, folder), ...mentionsIn(builtIn, PLUGIN_INPUTS, folder)];
  const mentions = [...includedOrRun, ...patches, ...inputs];
  const named = new Set(mentions.map((mention) => mention.path));
  const bases = new Map(includedOrRun.map((mention) => [mention, kustomizationIn(files, mention.path)]));
  const filesAmong = (some: Mention[]): string[] =>
    some.filter((mention) => !bases.get(mention)).map((mention) => mention.path);
  const text = (key: string): string => (written ? textOf(written, key) : '');

  // A folder of transformers could turn another document into a built-in one, so every plugin's URLs count.
  const ofPlugins = mentionsIn(plugins, [...PLUGIN_PATCHES, ...PLUGIN_INPUTS], folder);
  const remote = [...mentions, ...ofPlugins].find((mention) => isRemote(files, mention));
  const charts = written ? helmEntriesIn(files, written, folder) : [];
  let obstacle: string | undefined;
  if (remote) obstacle = `${quote(withoutLogin(remote.name))} is remote, ${DOWNLOADS_NOTHING}`;
  else if (charts.length > 0) obstacle = 'it has a Helm chart, which kustomize builds only with --enable-helm';
  return {
    path,
    written,
    isComponent: text('kind') === 'Component',
    isForeign: text('apiVersion').startsWith('kustomize.toolkit.fluxcd.io/'),
    namespace: text('namespace') || undefined,
    bases: [...bases.values()].filter((base) => base !== undefined),
    resources: filesAmong(included),
    patches: filesAmong(patches),
    mentions,
    remotes: mentions.filter((mention) => mention.entry.object === written?.object && isRemote(files, mention)),
    charts,
    files: [path, ...filesAmong(mentions)],
    unnamed: yamlFilesIn(files, folder).filter((file) => file !== path && !named.has(file)),
    modifies: modifies(written),
    hasHiddenPaths:
      [...own, ...plugins].some(isUnclear) ||
      (!written && Boolean(files.text(fileUri(path)))) ||
      [...ofPluginFolders].some((each) => modifies(kustomizationAt(files, each))),
    obstacle,
  };
}

const modifies = (kustomization: Written | undefined): boolean =>
  Object.keys(kustomization?.object.data ?? {}).some((key) => !HARMLESS_KEYS.has(key));

/** Kustomize may read its text in another way than it is read here. */
export function isUnclear({ object: { document, piece } }: Written): boolean {
  return !document || document.problems.length + document.duplicates.length > 0 || /!(!|<.*:)binary/.test(piece.text);
}
