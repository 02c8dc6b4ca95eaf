// A release in one snapshot of the files: its charts, their values, and what their templates write.
import { at, isMap, samePath, stringAt, type Path, type Value } from '../../data';
import type { FileObject } from '../../model/file-object';
import type { Files } from '../../model/files';
import type { Landing } from '../../model/provenance';
import { fileUri, folderOf } from '../../model/uris';
import { documentsOf } from '../sources';
import {
  CHART_FILE,
  dataOf,
  DEFAULTS_FILE,
  dependenciesOf,
  localFolderOf,
  subchartsOf,
  templateFilesOf,
  uriIn,
} from './chart';
import { entryOf } from './listed-entry';
import { Expansion, type Template } from './expansion';
import { outlineOf, type OutlineLine } from './outline';
import { stepsOf, valuesWith, type Parameters } from './parameters';
import { parseTemplate } from './template-syntax';
import { compound, known } from './traced';

/** What `helm template` calls a release that has no name. */
export const DEFAULT_RELEASE = 'release-name';

/** How a controller runs helm. */
export interface HelmOptions {
  /** In place of the cluster's. */
  kubeVersion?: string;
  /** In place of the cluster's, unless there is none. */
  apiVersions?: readonly string[];
  skipsCrds?: boolean;
  skipsSchemas?: boolean;
  skipsHooks?: boolean;
  runsTests?: boolean;
  /** Arguments of `--set`, for values that the values file has too. */
  wholeNumbers?: readonly string[];
}

export interface Release {
  /** The URI of its Chart.yaml. */
  entry: string;
  /** Paths, the winning one last. */
  values: readonly string[];
  name?: string;
  namespace?: string;
  /** Flux or Argo CD installs it, with its CRDs. Its one values file is not on the disk, and its chart may be packed. */
  controlled?: { archive?: string; flags?: readonly string[] } & HelmOptions;
  /** The URI of the .leadline.yaml that lists it. */
  configuredIn?: string;
  /** Among the `helm` entries of that file. */
  position?: number;
  /** They win over its values files. */
  parameters?: Parameters;
  /** Nobody listed its values file, which may be one layer of several. */
  isGuessed?: boolean;
}

export interface Chart {
  /** Undefined for a packed subchart. */
  folder?: string;
  /** Where its values stand in those of the release. */
  keys: string[];
  parent?: Chart;
}

export interface ValuesEntry {
  object: FileObject;
  path: Path;
  /** The same path, from the top of the release's values. */
  fullPath: Path;
}

export class ReleaseView {
  readonly root: Chart;
  private readonly parameters: ValuesEntry[];
  private readonly outlines = new Map<string, OutlineLine[][]>();
  private definitions?: Map<string, Template>;

  constructor(
    readonly files: Files,
    readonly release: Release,
  ) {
    this.root = { folder: folderOf(release.entry), keys: [] };
    const listed = release.parameters && entryOf(files, release);
    this.parameters = Object.keys(release.parameters ?? {}).flatMap((key) =>
      listed ? { object: listed.object, path: [...listed.path, 'parameters', key], fullPath: stepsOf(key) } : [],
    );
  }

  /** @param name As helm prints it: the chart's name, `charts/` and the alias of each subchart, then a path. */
  find(name: string): { chart: Chart; uri?: string } {
    let chart = this.root;
    let steps = name.split('/').slice(1);
    for (; steps[0] === 'charts' && steps.length > 2; steps = steps.slice(2)) chart = this.subchart(chart, steps[1]!);
    const uri = chart.folder && steps.length > 0 ? uriIn(chart.folder, steps.join('/')) : undefined;
    return { chart, uri: uri && this.files.text(uri) !== undefined ? uri : undefined };
  }

  /** Where the files give a value to a path of a chart's values, the winning one first. */
  entriesAt(chart: Chart, path: Path): ValuesEntry[] {
    const charts = lineage(chart);
    const layers = [
      ...this.release.values.map((file) => ({ uri: fileUri(file), depth: 0 })).reverse(),
      ...charts.flatMap(({ folder, keys }) =>
        folder ? [{ uri: uriIn(folder, DEFAULTS_FILE), depth: keys.length }] : [],
      ),
    ];
    // The globals of each chart win over those of its subcharts.
    const inFiles = (path[0] === 'global' ? charts : [chart])
      .flatMap(({ keys }) =>
        layers
          .filter(({ depth }) => depth <= keys.length)
          .flatMap(({ uri, depth }) =>
            documentsOf(this.files, uri)
              .map((object) => ({ object, path: [...keys.slice(depth), ...path], fullPath: [...keys, ...path] }))
              .reverse(),
          ),
      )
      .filter(({ object, path }) => at(object.data, ...path) !== undefined);
    const wanted = path[0] === 'global' ? path : [...chart.keys, ...path];
    return [...this.parameters.filter(({ fullPath }) => samePath(fullPath, wanted)), ...inFiles];
  }

  /** Where the last values file, which has the last word, would set what an entry of another file sets. */
  overrideOf({ object, fullPath }: ValuesEntry, below: Path = []): Landing['override'] {
    const [own] = this.release.values.slice(-1).flatMap((path) => documentsOf(this.files, fileUri(path)));
    return own && own.origin.uri !== object.origin.uri ? { object: own, path: [...fullPath, ...below] } : undefined;
  }

  /** The documents that a template writes. */
  outline(name: string): OutlineLine[][] {
    if (!this.outlines.has(name)) this.outlines.set(name, this.expand(name));
    return this.outlines.get(name)!;
  }

  private expand(name: string): OutlineLine[][] {
    const { chart, uri } = this.find(name);
    if (!uri) return [];
    const values = merged(this.valuesAt(chart, []), { global: this.valuesAt(chart, ['global']) });
    const dot = compound([
      ['Values', { value: values, from: [[]] }],
      ['Release', compound([['Name', known(this.release.name ?? DEFAULT_RELEASE)]])],
    ]);
    const expansion = new Expansion((defined) => (this.definitions ??= this.readDefinitions()).get(defined));
    return outlineOf(expansion.run({ uri, nodes: parseTemplate(this.files.text(uri)!) }, dot));
  }

  private valuesAt(chart: Chart, path: Path): Value {
    const layers = this.entriesAt(chart, path).map(({ object, path }) => at(object.data, ...path));
    const set = this.parameters.map(({ object, path: written, fullPath }) =>
      at(valuesWith(fullPath, at(object.data, ...written) ?? null), ...(path.length > 0 ? path : chart.keys)),
    );
    return [...set, ...layers].filter(isMap).reduceRight<Value>(merged, {});
  }

  /** A chart's own definitions replace those of its subcharts, which come later in the list. */
  private readDefinitions(): Map<string, Template> {
    const definitions = new Map<string, Template>();
    for (const uri of templateFilesOf(this.files, this.root.folder!).reverse()) {
      const text = this.files.text(uri) ?? '';
      for (const node of text.includes('define') ? parseTemplate(text) : []) {
        const name = node.type === 'define' ? node.pipeline[0]?.[0] : undefined;
        if (node.type === 'define' && name?.type === 'literal')
          definitions.set(String(name.value), { uri, nodes: node.body });
      }
    }
    return definitions;
  }

  /** A subchart's folder may have any name. Its Chart.yaml says which it is. */
  private subchart(parent: Chart, key: string): Chart {
    const { files } = this;
    const chart = { keys: [...parent.keys, key], parent };
    if (!parent.folder) return chart;
    const dependency = dependenciesOf(files, parent.folder).find((each) => each.key === key);
    const name = dependency?.name ?? key;
    const isIt = (folder: string): boolean => stringAt(dataOf(files, uriIn(folder, CHART_FILE)), 'name') === name;
    return {
      ...chart,
      folder: subchartsOf(files, parent.folder).find(isIt) ?? (dependency && localFolderOf(dependency, parent.folder)),
    };
  }
}

/** The release's chart first. */
function lineage(chart: Chart): Chart[] {
  return chart.parent ? [...lineage(chart.parent), chart] : [chart];
}

export function merged(under: Value | undefined, over: Value): Value {
  if (!isMap(under) || !isMap(over)) return over;
  const entries = Object.entries(over).map(([key, value]) => [key, merged(at(under, key), value)] as const);
  return { ...under, ...Object.fromEntries(entries) };
}
