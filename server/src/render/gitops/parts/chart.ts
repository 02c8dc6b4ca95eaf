// A chart, here or in a repository, with the values that a controller gives it.
import { isUnknown, stringAt } from '../../../data';
import {
  leadingBack,
  type Fact,
  type Failure,
  type Rendering,
  type RenderRequest,
  type ValuesSite,
} from '../../../model/build';
import { stepsTo } from '../../../model/file-object';
import type { Landing } from '../../../model/provenance';
import { fileUri, folderOf, isInside, pathOf } from '../../../model/uris';
import { outOfChart } from '../../../provenance/composed-report';
import { plain, type Traced } from '../../../provenance/traced';
import { below, placeOf, textOf } from '../../../provenance/written';
import { findArchive, UNFETCHED, unpacked } from '../../helm/cache';
import { CHART_FILE, DEFAULTS_FILE, uriIn } from '../../helm/chart';
import { remoteDependencies } from '../../helm/dependencies';
import { chartFiles, membersOf } from '../../helm/releases';
import { renderRelease } from '../../helm/render';
import { skipForOutside } from '../../outside';
import { denialOf } from '../../remote/denials';
import type { ChartFolders } from '../../renderer';
import { documentsOf, withTexts } from '../../sources';
import { ComposedFile } from '../composed';
import type { Surroundings } from '../declaration';
import type { Part } from '../declared-build';
import { digestOf, filesIn } from '../fields';
import type { ChartUse } from './chart-use';

const VARIABLE = /\$\{\w|\$ARGOCD_|\{\{ ?[.a-z]/;
const IS_NAME = /^[a-z0-9][-a-z0-9.]{0,52}$/;

export function chartPart({ files, chartFolders }: Pick<Surroundings, 'files' | 'chartFolders'>, use: ChartUse): Part {
  const { chart, name, namespace, values } = use;
  const patches = use.alsoInPlace.map(({ object }) => object.origin.uri);
  // A layer that does not parse is not in the tree.
  const broken = values.failure?.place ? [values.failure.place.uri] : [];
  const inputs = [...new Set([...values.files, ...broken, ...(use.inputs ?? []), ...patches, ...filesIn(values.tree)])];
  const recipe = [
    chart,
    name,
    namespace,
    digestOf(values.tree),
    values.hasHidden,
    values.failure,
    values.wholeNumbers,
    use.options,
    use.withoutDefaults,
  ];
  const render: Part['render'] = async (request) => values.failure ?? renderChart(use, request, chartFolders);
  const valuesSites = (): ValuesSite[] => sitesOf(use, chartFolders);
  if (typeof chart !== 'string')
    return {
      sources: inputs,
      inputs,
      recipe,
      releases: [use],
      charts: () => [chart],
      named: values.named,
      valuesSites,
      render,
    };
  const folder = fileUri(chart);
  const own = chartFiles(files, folder);
  return {
    sources: [...own.sources(), ...inputs],
    inputs,
    reads: own.reads,
    releases: [use],
    within: own.within,
    recipe,
    charts: (now) => remoteDependencies(now, folder),
    named: [{ from: use.origin, uri: uriIn(folder, CHART_FILE) }, ...values.named],
    members: (now) => membersOf(now, folder),
    valuesSites,
    render,
  };
}

function sitesOf({ chart: used, values, ownValues, alsoInPlace }: ChartUse, chartFolders: ChartFolders): ValuesSite[] {
  const chart = typeof used === 'string' ? fileUri(used) : chartFolders.get(JSON.stringify(used));
  if (chart === undefined) return [];
  const inPlace = [...(ownValues.object.host ? [] : [ownValues]), ...alsoInPlace].map((each) => siteAt(each, chart));
  return [...inPlace, ...values.files.map((uri) => ({ uri, chart, prefix: [] }))];
}

function siteAt({ object, path, isString }: ChartUse['alsoInPlace'][number], chart: string): ValuesSite {
  const [strings, inner] = [stepsTo(object).map((step) => step.path), [...object.path, ...path]];
  const { uri } = object.origin;
  const name = object.host ? undefined : stringAt(object.data, 'metadata', 'name');
  return isString
    ? { uri, chart, name, strings: [...strings, inner], prefix: [] }
    : { uri, chart, name, strings, prefix: inner };
}

async function renderChart(use: ChartUse, request: RenderRequest, chartFolders: ChartFolders): Promise<Rendering> {
  const { chart, origin } = use;
  const { tree: values, hasHidden } = use.values;
  const outside = use.values.named.find(({ uri }) => request.files.isOutside(uri))?.from;
  if (outside) return skipForOutside(textOf(outside), placeOf(outside));
  const place = placeOf(origin);
  const archive =
    typeof chart === 'string' ? undefined : await findArchive(chart, pathOf(folderOf(origin.object.origin.uri)));
  const composed = new ComposedFile(uriIn(folderOf(origin.object.origin.uri), '(values).json'), values);
  if (typeof chart !== 'string' && archive === undefined) {
    const layers = documentsOf(composed.over(request.files), composed.uri).map((object) => ({ object, path: [] }));
    const data = { chart: chart.name, version: chart.version, layers, hasHidden, declaredBy: origin.object.kind };
    const facts: Fact[] = [{ name: 'chartValues', data }];
    const denial = denialOf(chart);
    if (denial) {
      const asking = (denial.lacks === 'version' && use.version) || origin;
      return composed.rendering({ failure: denial.failure, place: placeOf(asking), facts });
    }
    return composed.rendering({ skipped: `the chart ${chart.name} is ${UNFETCHED}`, place, cause: 'unfetched', facts });
  }
  const folder = fileUri(archive === undefined ? (chart as string) : await unpacked(archive));
  if (archive !== undefined) chartFolders.set(JSON.stringify(chart), folder);
  const release = {
    entry: uriIn(folder, CHART_FILE),
    values: [pathOf(composed.uri)],
    name: IS_NAME.test(use.name) ? use.name : undefined,
    namespace: isUnknown(use.namespace) ? undefined : use.namespace,
    isGuessed: hasHidden,
    controlled: { archive, flags: use.flags, wholeNumbers: use.values.wholeNumbers, ...use.options },
  };
  const files = use.withoutDefaults ? withTexts(request.files, [[uriIn(folder, DEFAULTS_FILE), '']]) : request.files;
  const rendering = await renderRelease(release, { ...request, files: composed.over(files) });
  const isForeign = (uri: string): boolean => archive !== undefined && isInside(uri, folder);
  const facts = leadingBack(rendering.facts, (report) => outOfChart(report, isForeign, origin));

  if ('skipped' in rendering) return composed.rendering({ ...rendering, facts, place });
  if ('failure' in rendering) {
    // What is not known here may be just what the chart wants.
    if (hasHidden || mayStopAtVariable(rendering, values, composed))
      return composed.rendering({ skipped: rendering.failure, facts, place });
    const isShown = rendering.place && !isForeign(rendering.place.uri);
    return composed.rendering({ ...rendering, facts, place: isShown ? rendering.place : place });
  }
  const landing = (found: Landing | undefined): Landing => {
    const override = found?.override && below(use.ownValues, ...found.override.path);
    if (found && !isForeign(found.object.origin.uri)) return { ...found, override };
    return { ...(override ?? origin), exact: false, isForeign: true, isUnknown: found?.isUnknown, override };
  };
  const { provenance, omission } = rendering;
  return composed.rendering({
    ...rendering,
    facts,
    isPartial: hasHidden,
    omission: omission && { ...omission, place },
    delivery: { ...rendering.delivery, release: release.name },
    provenance: {
      sourceOf: (rendered) => (archive === undefined ? provenance.sourceOf(rendered) : undefined),
      land: (rendered, path) => landing(provenance.land(rendered, path)),
    },
  });
}

/** Where helm stops at an entry that has no variable, only one that switches a part on or off can be the cause. */
function mayStopAtVariable({ failure, place }: Failure, values: Traced, composed: ComposedFile): boolean {
  const all = JSON.stringify(plain(values));
  if (place?.uri !== composed.uri) return VARIABLE.test(all);
  const switches = all.match(/"(?:enabled?|create)":"[^"]*/g) ?? [];
  return [failure, composed.text.slice(place.start, place.end), ...switches].some((text) => VARIABLE.test(text));
}
