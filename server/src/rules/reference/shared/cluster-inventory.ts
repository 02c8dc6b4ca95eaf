// Fills each cluster's inventory from what its declarations deploy, with no render.
import { isMap, isUnknown, stringAt, type Path } from '../../../data';
import { Inventory } from '../../../graph/cluster/inventory';
import type { Site } from '../../../graph/cluster/mention';
import { secretMakers, secretNameOf } from '../../../graph/names/makers';
import { qualifiedKind } from '../../../kubernetes/kinds';
import { perObject } from '../../../model/caching';
import type { Files } from '../../../model/files';
import { fileUri, folderOf, nameOf } from '../../../model/uris';
import { childOf, plain, traced, type Traced } from '../../../provenance/traced';
import { valueOf } from '../../../provenance/written';
import type { Cluster } from '../../../render/gitops/cluster';
import type { Followed } from '../../../render/gitops/declared-build';
import type { Deployed } from '../../../render/gitops/deployed';
import { itemsAt, mergeMaps, textAt, writtenAt } from '../../../render/gitops/fields';
import { onlyInstalls } from '../../../render/gitops/flux/installs';
import { HOME } from '../../../render/gitops/flux/lookup';
import type { ChartUse } from '../../../render/gitops/parts/chart-use';
import { clusterFolderOf } from '../../../render/gitops/roots';
import {
  childrenOf,
  DEFAULTS_FILE,
  dependenciesOf,
  givesObjects,
  templateFilesOf,
  uriIn,
} from '../../../render/helm/chart';
import { documentsOf, objectsOf } from '../../../render/sources';

/** Their fields name nothing that is judged here, and some are large. */
const UNREAD =
  /^(CustomResourceDefinition|(Cluster)?Role(Binding)?|ServiceAccount|Namespace|NetworkPolicy|HelmRelease\..*)$/;
const HAS_BRANCH = /\{\{-? *(if|with|range)\b/;

const inventories = perObject((all: readonly Followed[]) => {
  const byCluster = new Map<Cluster, Inventory>();
  // A HelmRelease belongs with the Kustomization that deploys it.
  const parents = new Map<object, Followed>();
  for (const each of all)
    for (const { identity, written } of each.declaredBuild.parts.flatMap(({ deployed = [] }) => deployed))
      if (identity.kind === 'HelmRelease') parents.set(written, each);
  for (const followed of all) {
    const { destination } = followed.declaredBuild;
    if (!byCluster.has(destination)) byCluster.set(destination, new Inventory());
    addBuild(byCluster.get(destination)!, followed, parents.get(followed.declaration.written) ?? followed);
  }
  for (const [cluster, inventory] of byCluster) {
    inventory.isDetached = cluster.isDetached;
    inventory.isOpen ||= cluster.isDetached || cluster.unseenIn.has(undefined) || mayBeShare(cluster, all, byCluster);
    // What is applied by hand.
    const roots = all.filter(({ declaration }) => declaration.cluster === cluster && !declaration.hasParent);
    for (const { declaration } of roots) {
      const { kind, name, namespace } = declaration.identity;
      inventory.add({
        kind,
        name,
        site: { app: cluster, build: cluster, namespace, locate: () => declaration.written },
      });
    }
  }
  return byCluster;
});

/**
 * Flux may be pointed at a folder in which each subfolder is a root. The one that installs Flux is then no whole cluster,
 * which shows in that it deploys no tree, and a root beside it has no deployer.
 */
function mayBeShare(cluster: Cluster, all: readonly Followed[], byCluster: Map<Cluster, Inventory>): boolean {
  if (!byCluster.get(cluster)!.hasDeployer) return false;
  const own = all.filter(({ declaration }) => declaration.cluster === cluster);
  if (own.some(({ declaration: { hasParent, identity } }) => hasParent && identity.kind !== 'HelmRelease'))
    return false;
  const parents = new Set(
    own.filter(({ root }) => !clusterFolderOf(`${root}/`)).map(({ root }) => folderOf(folderOf(root))),
  );
  return all.some(
    ({ root, declaration: { cluster: other } }) =>
      parents.has(folderOf(folderOf(root))) && byCluster.get(other)?.hasDeployer === false,
  );
}

export const inventoryOf = ({ declaredBuild }: Followed, all: readonly Followed[]): Inventory =>
  inventories(all).get(declaredBuild.destination)!;

const known = (namespace: string | undefined): string | undefined =>
  namespace && !isUnknown(namespace) ? namespace : undefined;

function addBuild(inventory: Inventory, { declaration, declaredBuild, surroundings }: Followed, app: Followed): void {
  const { parts, delivery, kind } = declaredBuild;
  const target = known(delivery.namespace ?? textAt(declaration.fields, 'spec', 'targetNamespace'));
  // Argo CD has no object that holds a chart and its manifests together, but their namespace does.
  const group = delivery.by === 'Argo CD' && target && target !== 'default' ? target : app.declaredBuild;
  const site = { app: group, build: declaredBuild, namespace: target };
  const isPatched = declaredBuild.isPartial === true || itemsAt(declaration.fields, 'spec', 'postRenderers').length > 0;
  // What goes to the controller's own namespace may be more declarations.
  const mayDeclare = target === (delivery.by === 'Flux' ? HOME : (declaration.identity.namespace ?? 'argocd'));
  if (target) inventory.namespaces.add(target);
  for (const path of [['valuesFrom'], ['postBuild', 'substituteFrom']])
    for (const each of itemsAt(declaration.fields, 'spec', ...path))
      inventory.readByDeployer.add(`${textAt(each, 'kind')} ${textAt(each, 'name')}`);
  if (app.declaredBuild !== declaredBuild) addUnlisted(inventory, site, declaration.written.object.origin.folder, app);
  for (const { deployed, hasUnseen, isByPlugin, releases = [] } of parts) {
    for (const object of deployed ?? []) addDeployed(inventory, site, object);
    for (const use of releases) addChart(inventory, site, use, surroundings.files, isPatched);
    if ((releases.length > 0 && !isByPlugin) || (deployed && !hasUnseen)) continue;
    if (kind === 'Kustomization' && onlyInstalls(declaration, surroundings)) continue;
    const home = target ?? (deployed && known(delivery.likelyNamespace));
    if (kind === 'HelmRelease') {
      // Its chart is not known, but its values are.
      const values = childOf(declaration.fields, 'spec', 'values') ?? { ...declaration.fields, content: null };
      const release = { name: declaration.identity.name, chart: '', version: '', isPartial: true };
      addValues(inventory, site, release, values, true);
    } else if (home && !(mayDeclare && !deployed && !isByPlugin)) inventory.unseenIn.add(home);
    else inventory.isOpen = true;
  }
}

type Home = Omit<Site, 'locate'>;

/** A plain Secret that is not listed may be applied by hand, so only what has a controller make one counts. */
function addUnlisted(
  inventory: Inventory,
  home: Home,
  folder: string,
  { declaredBuild, surroundings }: Followed,
): void {
  const { files } = surroundings;
  const isListed = (uri: string): boolean => declaredBuild.parts.some(({ sources }) => sources.includes(uri));
  for (const uri of childrenOf(files, folder).filter((each) => /\.ya?ml$/.test(each) && !isListed(each)))
    for (const object of objectsOf(files, uri).filter(({ kind }) => secretMakers.kinds.includes(kind))) {
      const site = { ...home, kind: object.kind, locate: (path: Path) => ({ object, path }) };
      inventory.unlisted.push({ kind: 'Secret', name: secretNameOf(object.data), site });
    }
}

function addDeployed(inventory: Inventory, home: Home, object: Deployed): void {
  const { group, version, kind: bare, name, namespace = home.namespace } = object.identity;
  const kind = qualifiedKind(group ? `${group}/${version}` : version, bare);
  const site = { ...home, kind, namespace: known(namespace), locate: (path: Path) => writtenAt(object.fields(), path) };
  const data = UNREAD.test(kind) ? undefined : plain(object.fields());
  if (isMap(data)) inventory.addObject(site, name, data, true);
  else inventory.add({ kind: bare, name, site });
  // Kustomize may be configured to give a reference the prefix that it gives the object.
  const written = stringAt(valueOf(object.written), ...(object.isGenerated ? [] : ['metadata']), 'name');
  if (written && written !== name && !isUnknown(written)) inventory.spread.add(`${bare} ${written}`);
}

function addChart(inventory: Inventory, home: Home, use: ChartUse, files: Files, isPatched: boolean): void {
  const { chart, name, values } = use;
  const site = { ...home, namespace: known(use.namespace) ?? home.namespace };
  const isPartial = isPatched || values.hasHidden;
  if (typeof chart !== 'string')
    return addValues(
      inventory,
      site,
      { name, chart: chart.name, version: chart.version, repository: chart.repository, isPartial },
      values.tree,
      true,
    );

  const folder = fileUri(chart);
  const [defaults] = use.withoutDefaults ? [] : documentsOf(files, uriIn(folder, DEFAULTS_FILE));
  const tree = mergeMaps(defaults && defaultsIn(defaults), values.tree);
  const dependencies = dependenciesOf(files, folder);
  for (const { name: chartName, key, version, repository, conditions } of dependencies) {
    if (conditions.some((path) => childOf(tree, ...path.split('.'))?.content === false)) continue;
    const own = childOf(tree, key) ?? { ...tree, content: null };
    const hasGlobal = ['nameOverride', 'fullnameOverride'].some((each) => childOf(tree, 'global', each));
    // An alias takes the place of the chart's name in the names of its objects.
    const release = { name, chart: chartName, version, repository: key === chartName ? repository : undefined };
    addValues(inventory, site, { ...release, isPartial: isPartial || hasGlobal }, own, true);
  }

  let isAllWritten = true;
  for (const uri of templateFilesOf(files, folder).filter(givesObjects)) {
    const [objects, text] = [objectsOf(files, uri).filter(({ host }) => !host), files.text(uri) ?? ''];
    const isSure = !HAS_BRANCH.test(text);
    isAllWritten &&= objects.length > 0 && objects.every((each) => each.name && !isUnknown(each.name));
    for (const object of objects) {
      if (!object.name || isUnknown(object.name)) continue;
      const namespace = known(object.namespace) ?? site.namespace;
      const inTemplate = { ...site, kind: object.kind, namespace, locate: (path: Path) => ({ object, path }) };
      if (UNREAD.test(object.kind))
        inventory.add({ kind: object.kind.split('.')[0]!, name: object.name, site: inTemplate });
      else inventory.addObject(inTemplate, object.name, object.data, isSure && !object.guessed);
    }
  }
  // The render judges a chart's own values. Here they only tell what it may make.
  const rest = new Map(tree.content instanceof Map ? tree.content : []);
  for (const { key } of dependencies) rest.delete(key);
  const release = { name, chart: nameOf(folder), version: '', isPartial: true };
  if (!isAllWritten) addValues(inventory, site, release, { ...tree, content: rest }, false);
}

const defaultsIn = perObject((object: Deployed['written']['object']) => traced({ object, path: [] }));

function addValues(
  inventory: Inventory,
  home: Home,
  release: Omit<Parameters<Inventory['addRelease']>[1], 'values'>,
  tree: Traced,
  isJudged: boolean,
): void {
  const values = plain(tree);
  const site = { ...home, release: release.name, locate: (path: Path) => writtenAt(tree, path) };
  inventory.addRelease(site, { ...release, values: isMap(values) ? values : {} }, isJudged);
}
