// What shows that a name is wrong, among all that a cluster gets.
import { isUnknown } from '../../data';
import { facts } from '../../ecosystem/all';
import { ANY_NAME } from '../../ecosystem/product';
import { mayShareNamespace } from '../../model/object';
import { isNearMiss } from '../../near-miss';
import { holdsWords } from '../deployed';
import { stemOf } from '../names/other-names';
import type { Entry, Inventory, Maker } from './inventory';
import { bareKind, isClusterWide, type Mention, type Site } from './mention';
import { isUse, isUsed, theOnly, type ClusterSign, type Search } from './search';
import { leftOver, withSameKey } from './spare-secrets';

const WRITTEN_KINDS = facts((product) => product.writtenKinds);
const SERVICES = facts((product) => product.services);
/** Every cluster has these, or its distribution makes them. */
const SYSTEM_NAMESPACE = /^(default|kube-.*|openshift(-.*)?)$/;
const BUILT_IN = /^(ConfigMap kube-root-ca\.crt|Service kubernetes|\w+ flux-system|PersistentVolumeClaim .*-\d+)$/;
/** A chart that writes these is rendered, and what it writes is followed. */
const OF_FLUX = /^(Kustomization|HelmRelease)$/;
const GATEWAY_SERVICE = new RegExp(facts((product) => product.gatewayService?.source).join('|'));
/** These are often made by hand, or before anything is deployed. */
const BY_HAND = ['Secret', 'ConfigMap', 'PersistentVolumeClaim'];
/** With this many in its files, a cluster does not get that kind by hand. */
const SEVERAL = 5;

export function signOf(mention: Mention, site: Site, inventory: Inventory): ClusterSign | undefined {
  const search = { mention, site, inventory };
  if (mention.isJoined) return joined(search);
  const { kind, orKind, name, namespace } = mention;
  const targets = [kind, orKind ?? []].flat().flatMap((each) => inventory.named(each, name, namespace));
  if (targets.length > 0) return ofOtherApp(search, targets) ?? lacking(search, targets);
  const ofRelease = serviceOfRelease(search);
  if (ofRelease || isSupplied(search)) return ofRelease;
  if (mention.mayBeOutside) return outside(search);
  const slip = misspelt(search) ?? unlisted(search) ?? withIdentifier(search);
  if (slip || mention.mayMake || inventory.isDetached) return slip;
  if (mayBeMade(search)) return (mayBeMade(search, site) ? undefined : besideOwnChart(search)) ?? despiteMakers(search);
  return (
    otherKind(search) ??
    ofOtherApp(search, []) ??
    inOtherNamespace(search) ??
    otherName(search) ??
    withSameKey(search) ??
    leftOver(search) ??
    ofOtherOwner(search) ??
    absent(search)
  );
}

function lacking({ mention: { port, key }, inventory }: Search, targets: Entry[]): ClusterSign | undefined {
  const other = targets[0]!;
  if (targets.some(({ namespace }) => namespace === undefined || inventory.unseenIn.has(namespace))) return undefined;
  const ports = [...new Set(targets.flatMap((each) => each.ports ?? []))];
  if (port && targets.every((each) => each.ports) && !ports.includes(port.value)) return { type: 'port', other, ports };
  const keys = [...new Set(targets.flatMap((each) => each.keys ?? []))];
  if (key && targets.every((each) => each.keys) && !keys.includes(key.value)) return { type: 'key', other, keys };
  return undefined;
}

/** The address has the name of a release, whose Services all have longer names. */
function serviceOfRelease({ mention, inventory }: Search): ClusterSign | undefined {
  const { name, namespace, port, isAddress } = mention;
  if (!isAddress || namespace === undefined || inventory.unseenIn.has(namespace)) return undefined;
  const others = inventory
    .all('Service')
    .filter((each) => each.site.release === name && each.path && each.namespace === namespace)
    .filter((each) => !port || each.ports?.includes(port.value));
  // An operator's Service of that name would hardly have the release's port too.
  const mayMake = ({ site, names }: Maker): boolean =>
    (site !== others[0]?.site || !port) &&
    mayShareNamespace(site.namespace, namespace) &&
    (!port || !!site.release) &&
    names.includes(name);
  const [other] = others;
  if (!other || inventory.makers.some(mayMake)) return undefined;
  return others.length === 1 ? { type: 'otherName', other, meant: other.name } : { type: 'absent', others };
}

/** A chart adds an item's key to the release's name only if it has several. */
function withIdentifier({ mention: { kind, name, namespace }, site, inventory }: Search): ClusterSign | undefined {
  if (kind !== 'Service') return undefined;
  const other = inventory
    .all(kind)
    .find((each) => each.site === site && each.namespace === namespace && name === `${each.name}-${each.path?.at(-1)}`);
  return other && { type: 'otherName', other, meant: other.name };
}

/** Something asks for an object of this very name to be made, or to be copied here. */
function isSupplied({ mention: { kind, name, namespace, mayMake }, inventory }: Search): boolean {
  const namesakes = inventory.named(kind, name);
  const asksToMake = (other: Mention): boolean => other.mayMake === true && other.namespace === namespace;
  return (
    BUILT_IN.test(`${kind} ${name}`) ||
    (kind === 'Service' && SERVICES.includes(name)) ||
    inventory.spread.has(`${kind} ${name}`) ||
    (namesakes.length > 0 && inventory.spread.has(`${kind} ${ANY_NAME}`)) ||
    namesakes.some((each) => each.mayBeCopiedTo?.(namespace)) ||
    (!mayMake && kind === 'Secret' && inventory.mentionsOf(kind, name, namespace).some(asksToMake)) ||
    inventory.makers.some(
      ({ site, words, keys }) =>
        mayShareNamespace(site.namespace, namespace) &&
        bareKind(site.kind ?? '') !== kind &&
        (words.has(name) || (keys.has(name) && !OF_FLUX.test(kind))),
    )
  );
}

const isNamedAfter = (name: string, maker: string): boolean =>
  isUnknown(maker) || holdsWords(name, maker) || maker.split('-')[0] === name.split('-')[0];

/** Charts and operators name what they make after themselves. */
function mayBeMade({ mention: { kind, name, namespace }, inventory }: Search, butFor?: Site): boolean {
  const isAfter = (maker: string): boolean => isNamedAfter(name, maker);
  if (namespace !== undefined && inventory.unseenIn.has(namespace)) return true;
  // A Gateway's controller puts words of its own around the Gateway's name, in a namespace of its choice.
  if (
    kind === 'Service' &&
    inventory
      .all('Gateway')
      .some((each) => name !== each.name && holdsWords(name, each.name) && GATEWAY_SERVICE.test(name))
  )
    return true;
  const isHere = (other: { namespace?: string }): boolean => mayShareNamespace(other.namespace, namespace);
  return (
    inventory.all(kind).some((each) => isHere(each) && isUnknown(each.name)) ||
    (!OF_FLUX.test(kind) &&
      inventory.makers.some(
        ({ site, names, hasAllServices }) =>
          site !== butFor && isHere(site) && !(hasAllServices && kind === 'Service') && names.some(isAfter),
      ))
  );
}

function misspelt({ mention: { kind, name, namespace, mayMake }, site, inventory }: Search): ClusterSign | undefined {
  const other = inventory
    .all(kind)
    .filter(
      (each) =>
        mayShareNamespace(each.namespace, namespace) && (isNearMiss(name, each.name) || isReordered(name, each.name)),
    )
    // What may be made by hand is no typo of an object that another application uses.
    .find((each) => !(mayMake || BY_HAND.includes(kind)) || each.site.app === site.app || !isUsed(each, inventory));
  return other && { type: 'misspelt', other, meant: other.name };
}

const isReordered = (name: string, other: string): boolean =>
  name.length === other.length && name !== other && String(name.split('-').sort()) === String(other.split('-').sort());

function unlisted({ mention: { kind, name, mayMake }, site, inventory }: Search): ClusterSign | undefined {
  const other = inventory.unlisted.find(
    (each) => each.site.app === site.app && each.kind === kind && each.name === name,
  );
  return other && !mayMake ? { type: 'unlisted', other } : undefined;
}

/** Values that were copied from another application still name its object, and nothing uses their own. */
function ofOtherApp({ mention, site: { app, release }, inventory }: Search, targets: Entry[]): ClusterSign | undefined {
  const { kind, name, namespace, mayMake } = mention;
  if (!release || !BY_HAND.includes(kind) || mayMake || !isUse(mention)) return undefined;
  if (targets.some(({ site }) => site.app === app) || holdsWords(name, release)) return undefined;
  const other = inventory.all(kind).find((each) => {
    if (
      each.site.app !== app ||
      each.namespace !== namespace ||
      each.path ||
      !`${each.name}-`.startsWith(`${release}-`)
    )
      return false;
    const ending = each.name.slice(release.length);
    const owner = name.endsWith(ending) && name.slice(0, name.length - ending.length);
    return owner && inventory.releases.has(owner) && !isUsed(each, inventory);
  });
  return other && { type: 'ofOtherApp', other, meant: other.name };
}

/** The chart could make it, but its application has a Secret or a claim for it that would then serve nothing. */
function besideOwnChart(search: Search): ClusterSign | undefined {
  const { kind, name } = search.mention;
  const sign = kind === 'Secret' || kind === 'PersistentVolumeClaim' ? otherName(search) : undefined;
  return sign?.type === 'otherName' && stemOf(sign.meant) === stemOf(name) ? sign : undefined;
}

/** `SecretStore` for `ClusterSecretStore`, and the like. */
function otherKind({ mention: { kind, name, namespace }, inventory }: Search): ClusterSign | undefined {
  const twin = isClusterWide(kind) ? kind.replace(/^Cluster/, '') : `Cluster${kind}`;
  const [other] = kind === 'Secret' ? [] : inventory.named(twin, name, namespace);
  return other && { type: 'otherKind', other };
}

function hasNamespace({ mention: { namespace }, inventory }: Search): boolean {
  return (
    namespace === undefined ||
    SYSTEM_NAMESPACE.test(namespace) ||
    inventory.namespaces.has(namespace) ||
    inventory.unseenIn.has(namespace)
  );
}

function inOtherNamespace(search: Search): ClusterSign | undefined {
  const { mention, site, inventory } = search;
  const { kind, name, namespace } = mention;
  const namesakes = inventory.named(kind, name);
  const own = namesakes.find((each) => each.site.app === site.app);
  if (own) return { type: 'namespace', other: own };
  // Another application's Secret says nothing of this one's, and another team may have a namesake of anything.
  if (namespace === undefined || !inventory.hasPlatform || (BY_HAND.includes(kind) && !mention.namespaceAt))
    return undefined;
  if (inventory.isOpen && !hasNamespace(search) && namesakes.length > 1) return undefined;
  const release = inventory.makers.find(
    ({ site: { release } }) =>
      kind === 'Service' && release && (hasNamespace(search) ? name === release : holdsWords(name, release)),
  );
  const other =
    namesakes.find((each) => !BY_HAND.includes(kind) || !isUsed(each, inventory)) ??
    (release && { site: release.site, namespace: release.site.namespace, isForeseen: true });
  return other?.namespace ? { type: 'namespace', other } : undefined;
}

/** The application makes one that nothing uses, and whose name differs by a word at its end or by one such as `-secret`. */
function otherName({ mention: { kind, name, namespace }, site, inventory }: Search): ClusterSign | undefined {
  const isAlike = (other: Entry): boolean =>
    stemOf(other.name) === stemOf(name) || name.startsWith(`${other.name}-`) || other.name.startsWith(`${name}-`);
  const isAfterRelease = ({ path, site: { release } }: Entry): boolean => !!path && holdsWords(name, release!);
  const others = inventory
    .all(kind)
    .filter((each) => mayShareNamespace(each.namespace, namespace) && isAlike(each))
    .filter((each) => {
      const isSpare = each.site.app === site.app && !isUsed(each, inventory);
      return BY_HAND.includes(kind) ? isSpare : isAfterRelease(each) || (isSpare && isCustom(each));
    });
  const [other] = others;
  if (!other) return undefined;
  return others.length === 1 ? { type: 'otherName', other, meant: other.name } : { type: 'absent', others };
}

/** One that serves all namespaces is not its application's alone, and others may add more. */
const isCustom = ({ kind, site, isForeseen }: Entry): boolean =>
  !isForeseen && !isClusterWide(kind) && !!site.kind?.includes('.');

/** Operators seldom make each other's kinds, and what a chart makes for itself is seldom passed to it as credentials. */
function despiteMakers(search: Search): ClusterSign | undefined {
  const {
    mention: { kind, name, namespace },
    inventory,
  } = search;
  if (namespace === undefined || inventory.unseenIn.has(namespace)) return undefined;
  if (inventory.all(kind).some((each) => mayShareNamespace(each.namespace, namespace) && isUnknown(each.name)))
    return undefined;
  if (kind === 'Secret')
    return /-(secrets?|credentials|creds|env)$/.test(name) ? (withSameKey(search) ?? leftOver(search)) : undefined;
  const isOfChart = inventory.makers.some(
    ({ site, names }) =>
      site.release && mayShareNamespace(site.namespace, namespace) && names.some((maker) => isNamedAfter(name, maker)),
  );
  const sign = isOfChart ? undefined : otherName(search);
  return sign?.type === 'otherName' && isCustom(sign.other) ? sign : undefined;
}

/** The name ends as those of an operator's Services do, but starts with none of its resources. */
function ofOtherOwner({ mention: { kind, name, namespace }, inventory }: Search): ClusterSign | undefined {
  const others = inventory
    .all(kind)
    .filter(({ ending, ...each }) => ending && name.endsWith(ending) && each.namespace === namespace);
  return theOnly(others) ?? (others.length > 0 ? { type: 'absent', others } : undefined);
}

function absent(search: Search): ClusterSign | undefined {
  const { mention, inventory } = search;
  const { kind, namespace } = mention;
  if (!inventory.isWhole || mention.isHarmless) return undefined;
  // A bootstrap script or the distribution may install a workload that others wait for.
  if (mention.isAwaited && !WRITTEN_KINDS.includes(kind)) return undefined;
  // Whoever makes a Secret by hand makes its namespace too.
  if (mention.namespaceAt && kind !== 'Secret' && !hasNamespace(search))
    return inventory.makers.some(({ words }) => words.has(namespace!)) ? undefined : { type: 'noNamespace' };
  if (inventory.all(kind).length === 0) return undefined;
  const isSure = BY_HAND.includes(kind) ? isOwnData(search) : WRITTEN_KINDS.includes(kind) || isAllInSight(search);
  return isSure ? { type: 'absent', others: [] } : undefined;
}

/** It is named after a release that does not make it. A Secret is often made before anything is deployed. */
function isOwnData({ mention: { kind, name }, site: { release }, inventory }: Search): boolean {
  return kind !== 'Secret' && !!release && holdsWords(name, release) && inventory.all(kind).length >= SEVERAL;
}

/** No chart that cannot be foreseen is in the namespace, or in the application that the route belongs to. */
function isAllInSight({ mention: { kind, namespace, namespaceAt, isAddress }, site, inventory }: Search): boolean {
  if (namespace === undefined || (namespace !== 'default' && SYSTEM_NAMESPACE.test(namespace))) return false;
  const charts = inventory.makers.filter(
    (each) => each.site.release && mayShareNamespace(each.site.namespace, namespace),
  );
  const isOwn = (each: { site: Site }): boolean => each.site.app === site.app;
  return charts.length === 0 || (!isAddress && !namespaceAt && !charts.some(isOwn) && inventory.all(kind).some(isOwn));
}

/** A host with no `.svc` counts only if the cluster has a Service of that name with that port. */
function outside(search: Search): ClusterSign | undefined {
  const { mention, inventory } = search;
  const { name, namespace, port, inString } = mention;
  if (!inString?.port || namespace === undefined || !hasNamespace(search) || mayBeMade(search)) return undefined;
  const other = inventory.named('Service', name).find(({ ports }) => ports?.includes(port!.value));
  return other && inventory.hasPlatform ? { type: 'namespace', other } : undefined;
}

/** Traefik joins the namespace and the name with a hyphen. */
function joined({ mention: { kind, name }, inventory }: Search): ClusterSign | undefined {
  const entries = inventory.all(kind);
  const idOf = (each: Entry): string => `${each.namespace}-${each.name}`.replaceAll('.', '-');
  const mayBe = (each: Entry): boolean =>
    isUnknown(each.name) || (each.namespace ? idOf(each) === name : name.endsWith(`-${each.name}`));
  if (name === 'default' || entries.some(mayBe)) return undefined;
  const isOfChart = inventory.makers.some(({ site: { namespace }, names, words, keys }) => {
    const rest = namespace && name.startsWith(`${namespace}-`) && name.slice(namespace.length + 1);
    return rest && (words.has(rest) || keys.has(rest) || names.some((each) => holdsWords(rest, each)));
  });
  if (isOfChart || [...inventory.unseenIn].some((namespace) => name.startsWith(`${namespace}-`))) return undefined;
  const other = entries.find(
    (each) => each.namespace && (`-${name}`.endsWith(`-${each.name}`) || isNearMiss(name, idOf(each))),
  );
  if (other) return { type: 'misspelt', other, meant: idOf(other) };
  return inventory.isWhole && entries.length > 0 ? { type: 'absent', others: [] } : undefined;
}
