// What has to be in a cluster before Flux can deploy anything to it.
import { FLUX_KUSTOMIZATION, type Declaration } from '../declaration';
import type { Planned } from '../facts';
import { isSet, itemsAt, textAt } from '../fields';
import { kindOf } from '../deployed';

interface Wanted {
  kind: string;
  name: string;
  namespace?: string;
}

/** Every root of the cluster fails without it, so it is applied by hand as they are. */
export function isPrerequisite(wanted: Wanted, { declaration: { cluster }, all }: Planned): boolean {
  const roots = all
    .map(({ declaration }) => declaration)
    .filter((each) => each.cluster === cluster && !each.hasParent && kindOf(each) === FLUX_KUSTOMIZATION);
  return roots.length > 0 && roots.every((root) => needs(root, wanted));
}

function needs({ identity, fields }: Declaration, { kind, name, namespace }: Wanted): boolean {
  if (identity.namespace !== namespace) return false;
  if (kind === 'Secret' && textAt(fields, 'spec', 'decryption', 'secretRef', 'name') === name) return true;
  return itemsAt(fields, 'spec', 'postBuild', 'substituteFrom').some(
    (each) => textAt(each, 'kind') === kind && textAt(each, 'name') === name && !isSet(each, 'optional'),
  );
}
