// All that one cluster gets, as far as the files tell with no render.
import { at, hasUnknown, isUnknown, mapAt, select, stringAt, type Path, type Value, type ValueMap } from '../../data';
import { facts } from '../../ecosystem/all';
import { servicesOf } from '../../ecosystem/chart-services';
import type { Foreseen } from '../../ecosystem/product';
import { qualifiedKind } from '../../kubernetes/kinds';
import { addToList } from '../../kubernetes/label-indexes';
import { mayShareNamespace } from '../../model/object';
import { isPassive } from '../deployed';
import { mayBeCopiedTo, SPREADERS } from '../names/copiers';
import { keysOf } from '../names/keys';
import { secretMakers, secretNameOf } from '../names/makers';
import { RELEASE_KINDS } from '../releases';
import { contentsOf } from './contents';
import { bareKind, isClusterWide, type Mention, type Site } from './mention';
import type { HostClaim } from './routes';

const OPERANDS = facts((product) => product.operands);
const CHARTS = facts((product) => product.foreseenChart);
const CHART_SERVICES = facts((product) => product.chartServices);
const DEPLOYERS = facts((product) => product.deployer);
const PLATFORM_KINDS = ['ClusterIssuer', 'ClusterSecretStore', 'GatewayClass', 'IngressClass'];

export interface Entry extends Foreseen {
  namespace?: string;
  site: Site;
  /** A chart or a controller makes it, so that no manifest shows it. */
  isForeseen?: boolean;
  /** A Secret that is asked for by name, and that no label or type shows to be read without a reference. */
  isForReference?: boolean;
  mayBeCopiedTo?(namespace: string | undefined): boolean;
}

/** A chart or an operator's resource that makes objects which cannot be told. They are mostly named after it. */
export interface Maker {
  names: string[];
  words: ReadonlySet<string>;
  keys: ReadonlySet<string>;
  site: Site;
  /** Its Services are foreseen. */
  hasAllServices?: boolean;
}

export interface Release {
  name: string;
  chart: string;
  version: string;
  /** The address that the chart comes from. */
  repository?: string;
  values: ValueMap;
  /** Some of its values are unknown, or its output is patched. */
  isPartial: boolean;
}

export class Inventory {
  /** It has a source that is not in the files, and that may deploy to any namespace. */
  isOpen = false;
  /** It installs its own Flux or Argo CD, so its files are not one team's share of a larger cluster. */
  hasDeployer = false;
  /** Nothing in sight deploys its root, so that it is only a part of a cluster. */
  isDetached = false;
  readonly namespaces = new Set<string>();
  /** Those that get objects from a source that is not in the files. */
  readonly unseenIn = new Set<string>();
  readonly makers: Maker[] = [];
  readonly releases = new Set<string>();
  /** What would be made by a file beside a release, which its kustomization does not list. */
  readonly unlisted: Entry[] = [];
  /** As `KIND NAME`, what Flux takes values or variables from. */
  readonly readByDeployer = new Set<string>();
  /** As `KIND NAME`, what is made in namespaces that cannot be told. */
  readonly spread = new Set<string>();
  readonly mentions = new Map<object, { site: Site; mention: Mention }[]>();
  readonly hostClaims: { site: Site; claim: HostClaim }[] = [];
  private readonly byKind = new Map<string, Entry[]>();
  private readonly byName = new Map<string, Entry[]>();
  private readonly users = new Map<string, Mention[]>();

  get isWhole(): boolean {
    return this.hasDeployer && !this.isOpen;
  }

  /** It has what serves all namespaces. */
  get hasPlatform(): boolean {
    return this.hasDeployer || PLATFORM_KINDS.some((kind) => this.byKind.has(kind));
  }

  all(kind: string): readonly Entry[] {
    return this.byKind.get(kind) ?? [];
  }

  named(kind: string, name: string, namespace?: string): Entry[] {
    return (this.byName.get(`${kind} ${name}`) ?? []).filter((each) => mayShareNamespace(each.namespace, namespace));
  }

  mentionsOf(kind: string, name: string, namespace?: string): Mention[] {
    return (this.users.get(`${kind} ${name}`) ?? []).filter((each) => mayShareNamespace(each.namespace, namespace));
  }

  add(entry: Omit<Entry, 'namespace'>): void {
    const { kind, name, site } = entry;
    const filed = { ...entry, namespace: isClusterWide(kind) ? undefined : site.namespace };
    addToList(this.byKind, kind, filed);
    addToList(this.byName, `${kind} ${name}`, filed);
    if (site.namespace) this.namespaces.add(site.namespace);
    if (kind === 'Namespace') this.namespaces.add(name);
    this.hasDeployer ||= DEPLOYERS.some(({ objects }) => objects.includes(kind) || objects.includes(`${kind} ${name}`));
  }

  /** @param isSure It is deployed as it is given, so that what it names is judged and what it lacks is known. */
  addObject(site: Site & { kind: string }, name: string, data: ValueMap, isSure: boolean): void {
    const { kind, namespace } = site;
    const isSecretMaker = secretMakers.kinds.includes(kind);
    const annotated = { metadata: data.metadata ?? null, spec: isSecretMaker ? (data.spec ?? null) : null };
    const hasKeys = isSure && (isSecretMaker || kind === 'Secret' || kind === 'ConfigMap');
    const keys = hasKeys ? keysOf({ kind, data }) : undefined;
    const copies = {
      keys: keys?.length && !hasUnknown(keys) ? keys : undefined,
      mayBeCopiedTo: (target: string | undefined) => mayBeCopiedTo(annotated, target),
    };
    const ports = kind === 'Service' && isSure ? portsOf(data) : undefined;
    const listeners = kind === 'Gateway' && isSure ? listenersOf(data) : undefined;
    this.add({
      kind: bareKind(kind),
      name,
      site,
      ports,
      keys: listeners,
      ...(/^(Secret|ConfigMap)$/.test(kind) && copies),
    });
    if (isSecretMaker) {
      const isForReference = isSure && !isReadUnnamed(data);
      this.add({ kind: 'Secret', name: secretNameOf(data), site, isForeseen: true, isForReference, ...copies });
    }
    for (const made of SPREADERS[kind]?.(data) ?? []) this.spread.add(made);
    const { makes, hasAllServices } = OPERANDS.find((each) => each.kind === kind) ?? {};
    for (const made of makes?.(data) ?? []) this.add({ ...made, site, isForeseen: true });
    // No address may be read out of a Secret, and a release's values come by themselves.
    if (kind === 'Secret' || RELEASE_KINDS.includes(kind) || kind.startsWith('ApplicationSet.')) return;
    const contents = contentsOf(data, kind, namespace);
    this.addMentions(site, contents.mentions, isSure);
    if (isSure) this.hostClaims.push(...contents.hostClaims.map((claim) => ({ site, claim })));
    if (kind.includes('.') && !isPassive(kind))
      this.makers.push({ names: [name], words: contents.words, keys: contents.keys, site, hasAllServices });
  }

  addRelease(
    site: Site,
    { name, chart, version, repository = '', values, isPartial }: Release,
    isJudged: boolean,
  ): void {
    this.releases.add(name);
    const known = CHARTS.find((each) => each.name === chart);
    const foreseen = isPartial ? undefined : known?.makes(values, name, version);
    const { mentions, words, keys, manifests, hostClaims } = contentsOf(values, undefined, site.namespace);
    if (isJudged && !isPartial) this.hostClaims.push(...hostClaims.map((claim) => ({ site, claim })));
    for (const { kind, path } of known?.names(values) ?? []) {
      const named = stringAt(values, ...path);
      if (named && !isUnknown(named)) mentions.push({ kind, name: named, path, namespace: site.namespace });
    }
    const isAlias = (mention: Mention): boolean =>
      mention.kind === 'Service' && !!foreseen?.aliases.includes(mention.name);
    this.addMentions(
      site,
      mentions.filter((mention) => !isAlias(mention)),
      isJudged,
    );
    const published = CHART_SERVICES.find((each) => each.chart === chart && each.publisher.test(repository));
    const services = published && !isPartial ? servicesOf(published, values, name) : [];
    for (const made of foreseen?.objects ?? services) this.add({ ...made, site, isForeseen: true });
    for (const { path, data } of manifests) this.addManifest(site, path, data);
    if (!foreseen) this.makers.push({ names: [name, chart, ...overridesIn(values)], words, keys, site });
    if (site.namespace) this.namespaces.add(site.namespace);
    this.hasDeployer ||= DEPLOYERS.some(({ charts }) => charts.includes(chart));
  }

  private addManifest(site: Site, path: Path, data: ValueMap): void {
    const written = stringAt(data, 'metadata', 'namespace');
    const inner = {
      ...site,
      kind: qualifiedKind(String(data.apiVersion), String(data.kind)),
      namespace: written && !isUnknown(written) ? written : site.namespace,
      locate: (rest: Path) => site.locate([...path, ...rest]),
    };
    this.addObject(inner, stringAt(data, 'metadata', 'name')!, data, false);
  }

  private addMentions(site: Site, mentions: readonly Mention[], isJudged: boolean): void {
    for (const mention of mentions) {
      addToList(this.users, `${mention.kind} ${mention.name}`, mention);
      if (isJudged) addToList(this.mentions, site.build, { site, mention });
    }
  }
}

/** Controllers find Secrets by their labels, and issue certificates that nothing names. */
const isReadUnnamed = (maker: ValueMap): boolean =>
  maker.kind === 'Certificate' ||
  ['spec.target.template', 'spec.template'].some((template) =>
    ['metadata.labels', 'metadata.annotations'].some((field) => select(maker, `${template}.${field}`).length > 0),
  );

function portsOf(service: ValueMap): number[] | undefined {
  const ports = select(service, 'spec.ports.*.port').map(({ value }) => Number(value));
  const isDirect = at(service, 'spec', 'clusterIP') === 'None' || at(service, 'spec', 'type') === 'ExternalName';
  return isDirect || ports.length === 0 || !ports.every(Number.isInteger) ? undefined : ports;
}

function listenersOf(gateway: ValueMap): string[] | undefined {
  const names = select(gateway, 'spec.listeners.*.name').map(({ value }) => String(value));
  return names.length === 0 || hasUnknown(names) ? undefined : names;
}

/** The names that a chart and its subcharts are given. */
function overridesIn(values: Value): string[] {
  return [values, ...Object.values(mapAt(values) ?? {})].flatMap((each) =>
    ['fullnameOverride', 'nameOverride'].flatMap((key) => stringAt(each, key) || []),
  );
}
