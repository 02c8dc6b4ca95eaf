// What shows that the files were meant to make an object that they only name.
import { REFERRING_KINDS } from '../../kubernetes/references';
import { isUnknown } from '../../data';
import type { KubeObject } from '../../model/object';
import { beside, hasOperatorBeside, holdsWords, isComplete, isOfRelease, workloadsBeside } from '../deployed';
import { missing, weigh, type Evidence } from '../edge';
import { MADE_OUT_OF_SIGHT } from './doubts';
import { SCALED_KINDS, TARGET_KINDS } from './kinds';
import { leftOver, underOtherKind, underOtherName } from './other-names';
import { KUSTOMIZATION, promisersOf } from './promised';
import { releasedInstead, type Released } from './released';
import type { NameSearch } from './search';
import { isSourceOf, madeBySiblings } from './sibling-overlays';

export type NameSign =
  | { type: 'misspelt'; other: KubeObject; meant: string }
  | { type: 'hashed' | 'namespace' | 'unlisted' | 'forgotten' | 'otherKind' | 'otherName'; other: KubeObject }
  | ({ type: 'released' } & Released)
  /** The build names it as its own, or has one `other` that nothing uses. */
  | { type: 'absent'; other?: KubeObject; mayBeByHand: boolean };

type NameEvidence = Evidence<NameSearch, NameSign>;

/** A slip speaks for itself, so it needs no complete build, and no doubt outweighs it. */
export function slipOf(search: NameSearch): NameSign | undefined {
  const { kind, name, optional } = search.asks;
  if (!TARGET_KINDS.includes(kind) || optional || isUnknown(name) || name === 'default') return undefined;
  if (search.from.partial || !REFERRING_KINDS.includes(search.from.kind) || search.mayComeFromElsewhere)
    return undefined;
  const found = search.likeNamed;
  return found && { type: 'misspelt', other: found.target, meant: found.meant };
}

/** The other overlays make it for this same object, and they account for every file that could supply it. */
export const forgotten: NameEvidence = (search) => {
  const { from, asks, scope } = search;
  const siblings = madeBySiblings(from, asks, scope);
  if (siblings.length === 0 || search.hashed || search.misplaced) return undefined;
  const others = search.supplied.filter((other) => !siblings.includes(other));
  const isSource = (other: KubeObject): boolean => other.partial || isSourceOf(siblings, other, from);
  const [sources, whole] = [others.filter(isSource), others.filter((other) => !isSource(other))];
  const folders = new Set([...sources, ...promisersOf(asks.kind, asks.name, scope)].map(({ origin }) => origin.folder));
  if (siblings.length < folders.size || weigh(search, MADE_OUT_OF_SIGHT) || search.likeNamed) return undefined;
  if (whole.length === 0) return missing({ type: 'forgotten', other: siblings[0]! });
  const isLeftOut = (other: KubeObject): boolean =>
    other.origin.type === 'file' && beside(other, KUSTOMIZATION, scope).length > 0;
  return whole.every(isLeftOut) ? missing({ type: 'unlisted', other: whole[0]! }) : undefined;
};

/** It is a plain file in the folder of the referrer's own source, which no kustomization reads. */
export const unlisted: NameEvidence = ({ from, supplied, scope }) => {
  if (from.origin.type !== 'render' || from.origin.delivery?.release) return undefined;
  const isUnlisted = (other: KubeObject): boolean => {
    const sources = other.partial || other.origin.type !== 'file' ? [] : beside(other, from.kind, scope, from.name);
    return sources.length > 0 && sources.every(({ partial }) => partial);
  };
  return supplied[0] && supplied.every(isUnlisted) ? missing({ type: 'unlisted', other: supplied[0] }) : undefined;
};

export const hashed: NameEvidence = ({ hashed: other }) => other && missing({ type: 'hashed', other });

export const inOtherNamespace: NameEvidence = ({ misplaced: other }) => other && missing({ type: 'namespace', other });

export const otherKind: NameEvidence = ({ from, asks, scope }) => {
  const other = underOtherKind(from, asks, scope);
  return other && missing({ type: 'otherKind', other });
};

export const otherName: NameEvidence = ({ from, asks, scope }) => {
  const other = underOtherName(from, asks, scope);
  return other && missing({ type: 'otherName', other });
};

export const notReleased: NameEvidence = ({ from, asks, scope }) => {
  const released = releasedInstead(from, asks, scope);
  return released && missing({ type: 'released', ...released });
};

export const absent: NameEvidence = (search) => {
  const { from, asks, scope } = search;
  const ownership = ownershipOf(search);
  const other = ownership || SCALED_KINDS.includes(asks.kind) ? leftOver(from, asks, scope) : undefined;
  return ownership || other ? missing({ type: 'absent', other, mayBeByHand: ownership === 'likely' }) : undefined;
};

/** Whether the name is the build's own. Undefined if it may as well be somebody else's. */
function ownershipOf({ from, asks: { kind, name, path }, scope }: NameSearch): 'certain' | 'likely' | undefined {
  // A certificate is issued or brought along.
  if (!isComplete(from) || path.includes('tls')) return undefined;
  const { release, by } = from.origin.delivery!;
  if (!isOfRelease(from, name) && !holdsWords(name, from.name ?? '')) return undefined;
  // An overlay may only add to what is installed in another way.
  if (release === undefined && (hasOperatorBeside(from, scope) || workloadsBeside(from, scope).length === 0))
    return undefined;
  if (kind !== 'Secret' && kind !== 'PersistentVolumeClaim') return 'certain';
  // No values file would spell out the name that Helm makes up for a release.
  const isComputed = release !== undefined && (by ? name === from.name || name === release : isOfRelease(from, name));
  if (isComputed) return 'certain';
  return release === undefined && kind === 'Secret' ? undefined : 'likely';
}
