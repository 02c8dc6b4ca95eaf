// Each release of a helmfile in each of its environments, as a build.
import type { Build, RemoteChart, Rendering, RenderRequest } from '../../model/build';
import type { Files } from '../../model/files';
import { pathOf } from '../../model/uris';
import { quote } from '../../model/wording';
import { childOf, plain, type Traced } from '../../provenance/traced';
import { below, placeOf } from '../../provenance/written';
import { itemsAt, textAt } from '../gitops/fields';
import { chartPart } from '../gitops/parts/chart';
import { Values } from '../gitops/values';
import { CHART_FILE, uriIn } from '../helm/chart';
import { remoteDependencies } from '../helm/dependencies';
import { chartFiles } from '../helm/releases';
import { outputUri } from '../output-uri';
import type { ChartFolders, SurveyInput } from '../renderer';
import { isInstalled } from '../run';
import { LOOKUP, resolveRelease, type Resolved, type Resolving } from './resolve';
import { environmentsOf, layersOf, pathIn, refusalOf, skipAt, stateOf, stateValuesEntries } from './state';
import { inEnvironment } from './template';

export function buildsOf(uri: string, { files, labelOf, chartFolders }: SurveyInput): Build[] {
  const name = labelOf(pathOf(uri));
  const buildOf = (steps: string[], sources: string[], render: Build['render']): Build => {
    const label = [name, ...steps].join(' ');
    return {
      id: outputUri(uri, ['helmfile', ...steps].join(' ')),
      label,
      title: label,
      entry: uri,
      address: { root: uri, steps: steps.length > 0 ? [steps] : [] },
      deployedBy: [],
      isComplete: true,
      sources: [uri, ...sources],
      reads: (other) => other === uri || sources.includes(other),
      within: [uri, ...sources],
      recipe: JSON.stringify(sources),
      members: () => [],
      render,
    };
  };
  const written = stateOf(files, uri);
  const refusal = written
    ? refusalOf(written, '', undefined)
    : { skipped: 'it is not plain YAML, and a template could run a program' };
  if (!written || refusal) return [{ ...buildOf([], [], async () => refusal!), recipe: JSON.stringify(refusal) }];

  const hasProgram = isInstalled('helmfile');
  const seen = new Set<string>();
  return environmentsOf(written).flatMap((environment) => {
    const known = inEnvironment(files, uri, written, environment);
    const { state, stateValues } = 'skipped' in known ? { state: written, stateValues: undefined } : known;
    return itemsAt(state, 'releases').map((release, index): Build => {
      const { named, charts } = likelyInputs(uri, state, environment, release, stateValues);
      const folders = charts.flatMap((chart) =>
        typeof chart === 'string' && files.exists(uriIn(chart, CHART_FILE)) ? chart : [],
      );
      // The chart of a release that is skipped is still checked by itself.
      const isRefused = !hasProgram || !stateValues || refusalOf(state, environment, release) !== undefined;
      const own = (isRefused ? [] : folders).map((folder) => chartFiles(files, folder));
      const steps = [environment, textAt(release, 'name')];
      if (seen.has(steps.join())) steps.push(String(index + 1));
      seen.add(steps.join());
      const sources = [
        ...named.filter((each) => !isRefused && files.exists(each)),
        ...own.flatMap((chart) => chart.sources()),
      ];
      const build = buildOf(steps, sources, (request) => renderRelease(uri, environment, index, request, chartFolders));
      return {
        ...build,
        reads: (other) => build.reads(other) || named.includes(other) || own.some((chart) => chart.reads(other)),
        within: [...build.within, ...named, ...own.flatMap(({ within }) => within)],
        charts: (now) => [
          ...charts.filter((chart) => typeof chart !== 'string'),
          ...folders.flatMap((folder) => remoteDependencies(now, folder)),
        ],
      };
    });
  });
}

/** What a release will read, as far as that can be told without running helmfile. */
function likelyInputs(
  uri: string,
  state: Traced,
  environment: string,
  release: Traced,
  stateValues: Traced | undefined,
): { named: string[]; charts: (string | RemoteChart)[] } {
  const layers = layersOf(state, release);
  const first = (key: string): Traced | undefined => layers.map((layer) => childOf(layer, key)).find(Boolean);
  const filled = (field: Traced | undefined): string =>
    textAt(field).replace(LOOKUP, (_, lookup: string) => {
      const [owner, ...path] = lookup.replace('Environment.Values', 'Values').split('.');
      if (owner === 'Release') return textAt(first(path[0]!.toLowerCase()));
      return owner === 'Environment' ? environment : textAt(stateValues, ...path);
    });
  const entries = [...stateValuesEntries(state, environment), ...layers.flatMap((layer) => itemsAt(layer, 'values'))];
  const chart = filled(first('chart'));
  return {
    named: entries.flatMap((entry) => (textAt(entry) ? pathIn(uri, filled(entry)) : [])),
    charts: chart ? [chartNamed(uri, state, chart, filled(first('version')))] : [],
  };
}

/** The URI of a folder, or a chart in a repository. */
function chartNamed(uri: string, state: Traced, chart: string, version: string): string | RemoteChart {
  const [, prefix = '', name = ''] = /^(.*)\/([^/]+)$/.exec(chart) ?? [];
  const repository = itemsAt(state, 'repositories').find((each) => textAt(each, 'name') === prefix);
  const scheme = childOf(repository, 'oci')?.content === true ? 'oci://' : '';
  const url = repository ? scheme + textAt(repository, 'url').replace(/^oci:\/\//, scheme ? '' : '$&') : prefix;
  return repository || url.startsWith('oci://')
    ? { repository: url, name, version: version || '*' }
    : pathIn(uri, chart);
}

async function renderRelease(
  uri: string,
  environment: string,
  index: number,
  request: RenderRequest,
  chartFolders: ChartFolders,
): Promise<Rendering> {
  const { files } = request;
  const written = stateOf(files, uri);
  const asWritten = childOf(written, 'releases', index);
  if (!written || !asWritten) return { skipped: 'it is no longer declared', cause: 'elsewhere' };
  const known = refusalOf(written, environment, asWritten) ?? inEnvironment(files, uri, written, environment);
  if (!('state' in known)) return known;
  const { state, stateValues } = known;
  const release = childOf(state, 'releases', index)!;
  const given = { uri, state, environment, stateValues, release };
  const resolved = await resolveRelease(given, request);
  if ('skipped' in resolved) return resolved;
  const { name, namespace, condition, installed } = resolved;
  if (
    installed?.content === false ||
    (condition && childOf(stateValues, ...textAt(condition).split('.'))?.content !== true)
  )
    return { text: '', provenance: { sourceOf: () => undefined, land: () => undefined } };
  const origin = resolved.chart ?? release;
  const chart = chartNamed(uri, state, textAt(origin), textAt(resolved.version));
  if (typeof chart === 'string' && /^\.\.?\//.test(textAt(origin)) && isAbsent(files, chart))
    return { failure: `The chart ${quote(textAt(origin))} does not exist`, place: placeOf(origin.from) };
  if (typeof chart === 'string' && (files.isOutside(chart) || !files.exists(uriIn(chart, CHART_FILE))))
    return skipAt(origin, 'its chart is neither a chart in this repository nor one of its repositories');
  const values = valuesOf(resolved, given, files);
  if (JSON.stringify(plain(values.tree)).includes('ref+'))
    return skipAt(release, 'its values refer to a secrets backend, which Leadline never asks');
  const use = {
    name,
    namespace,
    values,
    origin: origin.from,
    ownValues: below(release.from, 'values'),
    alsoInPlace: [],
  };
  const part = chartPart({ files, chartFolders }, { ...use, chart: typeof chart === 'string' ? pathOf(chart) : chart });
  const rendering = await part.render(request);
  return 'text' in rendering ? { ...rendering, delivery: { ...rendering.delivery, namespace } } : rendering;
}

const isAbsent = (files: Files, uri: string): boolean =>
  !files.isOutside(uri) &&
  !files.exists(uri) &&
  !files.git.isIgnored(pathOf(uri)) &&
  !files.git.isInAbsentSubmodule(pathOf(uri));

function valuesOf(resolved: Resolved, { uri, state, release }: Resolving, files: Files): Values {
  const values = new Values(release.from);
  const handler = textAt(resolved.missingFileHandler) || textAt(state, 'missingFileHandler') || 'Error';
  for (const entry of resolved.values) {
    const [path, file] = [textAt(entry), pathIn(uri, textAt(entry))];
    if (!path) values.add(entry);
    else if (/\.gotmpl$|[*?[]|:/.test(path) || (!files.exists(file) && files.git.isIgnored(pathOf(file))))
      values.hasHidden = true;
    else if (files.exists(file)) values.addFile(files, file, entry.from);
    else if (handler === 'Error')
      values.failure ??= { failure: `The values file ${quote(path)} does not exist`, place: placeOf(entry.from) };
  }
  for (const entry of resolved.set) {
    const value = childOf(entry, 'value');
    if (value) values.setAsFlag(textAt(entry, 'name'), value, false);
    else values.hasHidden = true;
  }
  return values;
}
