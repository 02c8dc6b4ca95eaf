import { PRODUCTS } from '../../ecosystem/all';
import { bestFirst } from '../../kubernetes/api/served';
import { defineMessages, joined } from '../../model/message';
import { defineRule } from '../../model/rule';
import { customDefinition, customKindsBeside } from '../../predictions/api/custom';
import { typeOf } from '../../predictions/api/definitions';
import { extentOf, hasBranches } from '../../predictions/api/extent';
import { shippedKindsBeside } from '../../predictions/api/published';
import { set } from '../../syntax/edit';

const RETIRED = new Map(
  PRODUCTS.flatMap(({ name, retiredApis = [] }) =>
    retiredApis.map(({ apiVersion, release }) => [apiVersion, `${name} ${release}`] as const),
  ),
);

const say = defineMessages({
  retired: '{release} and later do not serve {apiVersion}.',
  useInstead: 'Use {successor}.',
  olderRelease: 'If you run an older release, list its CRDs under "crds" in .leadline.yaml.',
});

export default defineRule({
  id: 'api/retired-version',
  severity: 'warning',
  summary: 'Current releases of an add-on do not serve this `apiVersion`.',
  explanation: `
Add-ons such as Flux remove their beta APIs, and applying the object then fails with "no matches for kind". The fix changes
only \`apiVersion\`, so read the add-on's upgrade notes for fields that have moved. The rule is quiet if the workspace or the
cluster has the kind's CustomResourceDefinition, because that says which versions are served.`,
  kinds: '*',
  reads: 'definition',
  *check(object, context) {
    const [apiVersion, kind] = typeOf(object);
    const release = RETIRED.get(apiVersion);
    if (!release || extentOf(object) === 'none' || hasBranches(object)) return;
    if (customDefinition(apiVersion, kind, context)) return;
    if (customKindsBeside(apiVersion, context).some((known) => known.kind === kind)) return;
    const current = shippedKindsBeside(apiVersion, context).filter(
      (known) => known.kind === kind && !RETIRED.has(known.apiVersion),
    );
    const successor = bestFirst(current)[0]?.apiVersion;
    yield {
      path: ['apiVersion'],
      ...joined(say.retired({ release, apiVersion }), !!successor && say.useInstead({ successor }), say.olderRelease()),
      fixes: successor
        ? [
            {
              id: `use:${successor}`,
              title: `Change to ${successor} (its fields may differ)`,
              edits: [set(['apiVersion'], successor)],
            },
          ]
        : [],
    };
  },
});
