// Gives kustomize an overlay's remote parts from the cache, and its charts as they are rendered.
import { dirname, join, parse, relative, resolve, sep } from 'node:path';
import type { Path } from '../../data';
import type { Fact, Output, Rendering, RenderRequest, Skip } from '../../model/build';
import type { Files } from '../../model/files';
import type { Landing } from '../../model/provenance';
import { fileUri } from '../../model/uris';
import { placeOf, textOf, type Written } from '../../provenance/written';
import { digest } from '../remote/cache';
import { outOfFetched } from '../remote/foreign';
import { GAP_FILE, HELM_GENERATED } from './accumulation';
import type { HelmEntry } from './helm-entries';
import type { ReachedLayer, RemoteMention } from './remotes';
import { Rewritten } from './rewritten';

const CHART_OUTPUT = 'chart.yaml';
/** Kustomize marks what helm made. Since 5.8 it sets no namespace on such an object. */
const MARKING = JSON.stringify({
  resources: [CHART_OUTPUT],
  transformers: [
    JSON.stringify({
      apiVersion: 'builtin',
      kind: 'AnnotationsTransformer',
      metadata: { name: 'helm' },
      annotations: { [HELM_GENERATED]: 'true' },
      fieldSpecs: [{ path: 'metadata/annotations', create: true }],
    }),
  ],
});

export class Supplies {
  readonly rewritten: Rewritten;
  /** Why each part that is missing is. */
  readonly gaps: Skip[] = [];
  /** A missing part may change the objects that are there. */
  isPartial = false;
  /** That of the first chart or base which does not render through a fault in the files. */
  failure?: Rendering;
  private readonly facts: Fact[] = [];
  /** By the URI of each fetched file, the user's entry that brings it in. */
  private readonly origins = new Map<string, Written>();
  private readonly charts = new Map<string, Output>();

  constructor(private readonly files: Files) {
    this.rewritten = new Rewritten(files);
  }

  async add({ layer, origin, remotes, charts }: ReachedLayer, request: RenderRequest): Promise<void> {
    const read = [...layer.files.map(fileUri), ...charts.flatMap(({ part }) => part.sources)];
    if (origin) for (const uri of read) this.origins.set(uri, origin);
    for (const remote of remotes) this.addRemote(layer.path, remote, origin);
    for (const { entry, part } of charts) this.addChart(layer.path, entry, await part.render(request));
  }

  /** Tells a render of the rewritten files in terms of the files as they are. */
  ledBack(rendering: Rendering): Rendering {
    return this.rewritten.ledBack(this.throughCharts(rendering));
  }

  /** With the facts of the charts, and with no place in a fetched file. */
  shown(rendering: Rendering): Rendering {
    return outOfFetched({ ...rendering, facts: this.facts }, (uri) => this.origins.get(uri), 'The remote resource');
  }

  private addRemote(kustomization: string, { mention, remote, found }: RemoteMention, origin?: Written): void {
    const { rewritten, files } = this;
    const { entry, name } = mention;
    const folder = dirname(kustomization);
    const rename = (to: string): void =>
      rewritten.setString(kustomization, entry.path, textOf(entry).slice(0, -name.length) + to);
    if (typeof found !== 'string' && 'failure' in found) return void (this.failure ??= found);
    if (typeof found !== 'string') return this.leaveOut(kustomization, entry, found);
    if (remote?.type === 'file') {
      // A generator takes its key from the file's name.
      const copy = `(${digest(name)})/${/[\w.-]*\w(?=\/*(\?|$))/.exec(name)?.[0] ?? 'file'}`;
      const uri = fileUri(join(folder, copy));
      rewritten.setText(uri, files.text(fileUri(found)) ?? '');
      this.origins.set(uri, origin ?? entry);
      return rename(copy);
    }
    const way = wayTo(files, folder, found);
    if (way !== undefined) return rename(way);
    const skipped = 'kustomize cannot reach the cache from here. Set LEADLINE_CACHE to a folder beside the repository';
    this.leaveOut(kustomization, entry, { skipped, place: placeOf(entry) });
  }

  private addChart(kustomization: string, { folder, listing, settings }: HelmEntry, chart: Rendering): void {
    const { rewritten } = this;
    this.facts.push(...(chart.facts ?? []));
    rewritten.drop(kustomization, listing.path);
    if ('failure' in chart) this.failure ??= chart;
    else if ('skipped' in chart) this.addGap(kustomization, listing, { place: placeOf(settings), ...chart });
    else {
      const name = `(chart-${this.charts.size})`;
      const uri = fileUri(join(folder, name, CHART_OUTPUT));
      rewritten.setText(uri, chart.text);
      rewritten.setText(fileUri(join(folder, name, 'kustomization.yaml')), MARKING);
      rewritten.addResource(kustomization, name, listing);
      this.charts.set(uri, chart);
      this.isPartial ||= chart.isPartial === true;
      if (chart.omission) this.addGap(kustomization, listing, chart.omission);
    }
  }

  private leaveOut(kustomization: string, entry: Written, why: Skip): void {
    this.rewritten.drop(kustomization, itemAround(entry.path));
    this.isPartial ||= !/^(resources|bases)$/i.test(String(entry.path[0]));
    this.addGap(kustomization, entry, why);
  }

  private addGap(kustomization: string, entry: Written, why: Skip): void {
    this.gaps.push(why);
    this.rewritten.setText(fileUri(join(dirname(kustomization), GAP_FILE)), '');
    this.rewritten.addResource(kustomization, GAP_FILE, entry);
  }

  private throughCharts(rendering: Rendering): Rendering {
    if (!('text' in rendering)) return rendering;
    const { provenance } = rendering;
    const inChart = (landing: Landing | undefined): Landing | undefined => {
      const chart = landing && this.charts.get(landing.object.origin.uri);
      return chart ? chart.provenance.land(landing.object, landing.path) : landing;
    };
    return {
      ...rendering,
      provenance: {
        land: (rendered, path) => inChart(provenance.land(rendered, path)),
        sourceOf: (rendered) => {
          const source = provenance.sourceOf(rendered);
          const chart = source && this.charts.get(source.origin.uri);
          return chart ? chart.provenance.sourceOf(source) : source;
        },
      },
    };
  }
}

const itemAround = (path: Path): Path => path.slice(0, path.findLastIndex((step) => typeof step === 'number') + 1 || 1);

/** Kustomize takes only a relative path to a base, and follows the folder's links before it climbs. */
function wayTo({ disk }: Files, folder: string, base: string): string | undefined {
  const real = disk.realPath(folder);
  const { root } = parse(real);
  const way = join(relative(real, root), relative(root, base));
  return resolve(folder, way) === base ? way.replaceAll(sep, '/') : undefined;
}
