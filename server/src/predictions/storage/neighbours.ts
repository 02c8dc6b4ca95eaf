// Which volumes stand beside a claim although they are written in another folder or tab.
import { isUnsaved, type KubeObject } from '../../model/object';
import type { Derived, Index, Scope } from '../../model/scope';
import { CLAIM_KINDS, claimsIn, VOLUME } from './claims';

const VOLUME_WORD = /^(pvs?|(persistent)?volumes?|storage)$/;
const OTHER_WORD = /^(pvcs?|(persistentvolume)?claims?|persistent|\d*)$/;

const parentOf = (folder: string): string => folder.slice(0, Math.max(0, folder.lastIndexOf('/')));
const wordsOf = (folder: string): string[] =>
  folder
    .slice(parentOf(folder).length + 1)
    .toLowerCase()
    .split(/[-_.]/);
const foldersOf = (objects: readonly KubeObject[]): string[] => [
  ...new Set(objects.map(({ origin }) => origin.folder)),
];

/** `shop/pv` and `shop/pvc` are parts of `shop`, and so is `shop-volumes`. */
function applicationOf(folder: string): string {
  const words = wordsOf(folder);
  if (!words.some((word) => VOLUME_WORD.test(word) || /^pvc|claim/.test(word))) return folder.toLowerCase();
  const rest = words.filter((word) => !VOLUME_WORD.test(word) && !OTHER_WORD.test(word)).join('-');
  return (rest ? `${parentOf(folder)}/${rest}` : parentOf(folder)).toLowerCase();
}

const volumesByApplication: Index = {
  kinds: [VOLUME],
  keys: ({ origin: { type, folder } }) =>
    type === 'file' && wordsOf(folder).some((word) => VOLUME_WORD.test(word)) ? [applicationOf(folder)] : [],
};

const claimsByPlace: Index = {
  kinds: CLAIM_KINDS,
  keys: (object) => {
    const { folder } = object.origin;
    if (claimsIn(object).length === 0) return [];
    return [`in ${folder}`, `of ${applicationOf(folder)}`, `under ${parentOf(folder).toLowerCase()}`];
  },
};

/** Folders whose claims and volumes are applied together. */
export interface Site {
  volumeFolders: string[];
  claimFolders: string[];
  /** No name ties the folders together: these claims are merely the only ones next to those volumes. */
  isGuessed?: boolean;
}

/** A folder that has both claims and volumes is complete, and is never joined to another. */
export const siteOf: Derived<Site> = (scope, folder) => {
  const alone = { volumeFolders: [folder], claimFolders: [folder] };
  const lacksVolumes = (other: string): boolean => scope.inFolder(VOLUME, other).length === 0;
  const claimFoldersAt = (key: string): string[] => foldersOf(scope.find(claimsByPlace, key));
  const volumeFoldersOf = (application: string): string[] =>
    foldersOf(scope.find(volumesByApplication, application)).filter(
      (other) => claimFoldersAt(`in ${other}`).length === 0,
    );
  if (!lacksVolumes(folder)) return alone;

  const application = applicationOf(folder);
  const own = volumeFoldersOf(application);
  if (own.length > 0)
    return { volumeFolders: own, claimFolders: claimFoldersAt(`of ${application}`).filter(lacksVolumes) };

  const parent = parentOf(folder).toLowerCase();
  const siblings = volumeFoldersOf(parent);
  const isOnlyUser = (key: string): boolean =>
    scope.find(claimsByPlace, key).every(({ origin }) => origin.folder === folder);
  return siblings.length > 0 && [`of ${parent}`, `under ${parent}`].every(isOnlyUser)
    ? { volumeFolders: siblings, claimFolders: [folder], isGuessed: true }
    : alone;
};

const foldersWithClaims: Derived<Set<string>> = (scope) => {
  const objects = CLAIM_KINDS.flatMap((kind) => [...scope.all(kind), ...scope.acrossTabs(kind)]);
  return new Set(foldersOf(objects.filter((object) => object.origin.type !== 'live' && claimsIn(object).length > 0)));
};

export interface AcrossTabs {
  /** Those with no claim beside them. */
  volumes: KubeObject[];
  /** Those of them that have no other claims to be meant for. */
  unrivalled: KubeObject[];
}

/** For a claim in an untitled tab, the volumes of other tabs and of saved files. For a saved claim, those of tabs. */
export function volumesAcrossTabs(claim: KubeObject, scope: Scope): AcrossTabs {
  const all = scope.acrossTabs(VOLUME).filter(({ origin }) => origin.uri !== claim.origin.uri);
  if (all.length === 0) return { volumes: [], unrivalled: [] };
  const claimFolders = scope.derive(foldersWithClaims);
  const volumes = all.filter(({ origin }) => !claimFolders.has(origin.folder));
  const inTabs = volumes.filter(({ origin }) => isUnsaved(origin.uri));
  if (isUnsaved(claim.origin.uri) && inTabs.length > 0) return { volumes, unrivalled: inTabs };
  const isOnlyPair = claimFolders.size === 1 && foldersOf(volumes).length === 1;
  return { volumes, unrivalled: isOnlyPair ? volumes : [] };
}
