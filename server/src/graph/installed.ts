// Which releases of an add-on the workspace installs, as far as its declarations tell with nothing downloaded.
import { at, isUnknown, listAt, select, stringAt, type Value } from '../data';
import { PRODUCTS } from '../ecosystem/all';
import type { Product } from '../ecosystem/product';
import { semver } from '../libraries';
import type { KubeObject } from '../model/object';
import type { Index, Scope } from '../model/scope';

interface ChartVersion {
  chart: string | undefined;
  version: Value | undefined;
}

const lastStep = (url: string | undefined): string | undefined => url?.split('/').findLast(Boolean);

const ofApplication = (spec: Value | undefined): ChartVersion[] =>
  [at(spec, 'source'), ...listAt(spec, 'sources')].map((source) => {
    const url = stringAt(source, 'repoURL');
    const chart = stringAt(source, 'chart') ?? (url?.startsWith('oci://') ? url : undefined);
    return { chart: lastStep(chart), version: at(source, 'targetRevision') };
  });

const CHARTS: Record<string, (spec: Value | undefined) => ChartVersion[]> = {
  'Application.argoproj.io': ofApplication,
  'ApplicationSet.argoproj.io': (spec) => ofApplication(at(spec, 'template', 'spec')),
  'HelmRelease.helm.toolkit.fluxcd.io': (spec) => [
    { chart: stringAt(spec, 'chart', 'spec', 'chart'), version: at(spec, 'chart', 'spec', 'version') },
  ],
  'OCIRepository.source.toolkit.fluxcd.io': (spec) => [
    { chart: lastStep(stringAt(spec, 'url')), version: at(spec, 'ref', 'semver') ?? at(spec, 'ref', 'tag') },
  ],
};

const VERSIONED = PRODUCTS.filter(({ installedAs }) => installedAs);

function versionsIn({ kind, data }: KubeObject, { installedAs }: Product): string[] {
  const { chart, fields = [] } = installedAs ?? {};
  const charts = (chart && CHARTS[kind]?.(data.spec)) || [];
  return [
    ...charts.filter((each) => each.chart === chart).map(({ version }) => version),
    ...fields.flatMap((field) => (field.kind === kind ? select(data, field.at) : [])).map(({ value }) => value),
  ].flatMap((version) => (typeof version === 'string' && version !== '' && !isUnknown(version) ? version : []));
}

const byProduct: Index = {
  kinds: [
    ...new Set([
      ...Object.keys(CHARTS),
      ...VERSIONED.flatMap(({ installedAs }) => installedAs!.fields ?? []).map(({ kind }) => kind),
    ]),
  ],
  keys: (object) => VERSIONED.filter((product) => versionsIn(object, product).length > 0).map(({ name }) => name),
};

/** Each is a version or a range of them. They may be for different clusters. */
export const installedVersions = (product: Product, scope: Scope): string[] =>
  scope
    .inWorkspace(byProduct, product.name)
    .flatMap((object) => versionsIn(object, product))
    .filter((version) => semver().validRange(version) !== null);
