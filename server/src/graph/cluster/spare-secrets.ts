// The Secret that an application has in place of one that it names.
import { holdsWords } from '../deployed';
import { stemOf } from '../names/other-names';
import type { Entry } from './inventory';
import { isUsed, theOnly, type ClusterSign, type Search } from './search';

function ownSecrets({ mention: { kind, namespace }, site, inventory }: Search): Entry[] {
  const isOwn = (each: Entry): boolean => each.site.app === site.app;
  // A store's login cannot come from the store, so it is made by hand.
  if (kind !== 'Secret' || site.kind?.startsWith('SecretStore.') || inventory.all('ClusterSecretStore').some(isOwn))
    return [];
  return inventory.all(kind).filter((each) => isOwn(each) && each.namespace === namespace);
}

/** The application has a Secret with that key, from which nothing reads it. */
export function withSameKey(search: Search): ClusterSign | undefined {
  const {
    mention: { key },
    inventory,
  } = search;
  if (!key) return undefined;
  const isUnread = ({ kind, name, namespace }: Entry): boolean => {
    const users = inventory.mentionsOf(kind, name, namespace);
    // Many Secrets have a key such as `password`.
    return (
      /[-_]/.test(key.value) && users.length > 0 && users.every((user) => user.key && user.key.value !== key.value)
    );
  };
  return theOnly(
    ownSecrets(search).filter((each) => each.keys?.includes(key.value) && (isUnread(each) || !isUsed(each, inventory))),
  );
}

/** The application has a controller make a Secret that nothing uses, and whose name has a word of this one. */
export function leftOver(search: Search): ClusterSign | undefined {
  const { name, key } = search.mention;
  const startsWithWordOf = (one: string, other: string): boolean => holdsWords(other, stemOf(one).split('-')[0]!);
  return theOnly(
    ownSecrets(search)
      .filter((each) => startsWithWordOf(name, each.name) || startsWithWordOf(each.name, name))
      .filter((each) => each.isForReference && !isUsed(each, search.inventory))
      .filter((each) => !key || (each.keys?.includes(key.value) ?? true)),
  );
}
