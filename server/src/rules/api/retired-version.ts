import { PRODUCTS } from '../../ecosystem/all';
import { installedVersions } from '../../graph/installed';
import { bestFirst } from '../../kubernetes/api/served';
import { semver } from '../../libraries';
import { defineMessages, joined } from '../../model/message';
import { defineRule } from '../../model/rule';
import { ANY_CUSTOM_KIND, type Derived, type Index } from '../../model/scope';
import { customDefinition, customKindsBeside } from '../../predictions/api/custom';
import { typeOf } from '../../predictions/api/type-of';
import { extentOf, hasBranches } from '../../predictions/api/extent';
import { shippedKindsBeside } from '../../predictions/api/published';
import { set } from '../../syntax/edit';

const RETIRED = new Map(
  PRODUCTS.flatMap((product) =>
    (product.retiredApis ?? []).map(({ apiVersion, release }) => [apiVersion, { product, release }] as const),
  ),
);

const groupOf = (apiVersion: string): string => apiVersion.split('/')[0]!;
const GROUPS = new Set([...RETIRED.keys()].map(groupOf));
/** With this many objects in one version, that version is no slip. */
const SEVERAL = 5;

const byGroup: Index = {
  kinds: [ANY_CUSTOM_KIND],
  keys: (object) => [groupOf(typeOf(object)[0])].filter((group) => GROUPS.has(group)),
};

/** What the workspace tells of whether its clusters still serve a retired version. */
const isServed: Derived<'yes' | 'likely' | 'no'> = (scope, apiVersion) => {
  const { product, release } = RETIRED.get(apiVersion)!;
  const installed = installedVersions(product, scope);
  if (installed.length > 0)
    return installed.every((range) => semver().intersects(range, `>=${release}`)) ? 'no' : 'yes';
  const objects = scope.inWorkspace(byGroup, groupOf(apiVersion));
  const isUniform = objects.every((object) => RETIRED.has(typeOf(object)[0]));
  // A render has copies of the files' objects.
  return isUniform && new Set(objects.map(({ kind, name }) => `${kind} ${name}`)).size >= SEVERAL ? 'likely' : 'no';
};

const say = defineMessages({
  retired: '{release} and later do not serve {apiVersion}.',
  useInstead: 'Use {successor}.',
  beforeUpgrade: 'Nothing here uses a newer version, so you may run an older release. Change it when you upgrade.',
  olderRelease: 'If you run an older release, list its CRDs under "crds" in .leadline.yaml.',
});

export default defineRule({
  id: 'api/retired-version',
  severity: 'warning',
  summary: 'Current releases of an add-on do not serve this `apiVersion`.',
  explanation: `
Add-ons such as Flux remove their beta APIs, and applying the object then fails with "no matches for kind". The fix changes
only \`apiVersion\`, so read the add-on's upgrade notes for fields that have moved. The rule is quiet if the workspace or the
cluster has the kind's CustomResourceDefinition, because that says which versions are served.

It is also quiet if a HelmRelease, an OCIRepository, an Application or a FluxInstance installs an older release. If none says which
release is installed, and five or more objects of the API group all have retired versions, it is an info.`,
  kinds: '*',
  reads: 'scope',
  *check(object, context) {
    const [apiVersion, kind] = typeOf(object);
    const retired = RETIRED.get(apiVersion);
    if (!retired || extentOf(object) === 'none' || hasBranches(object)) return;
    if (customDefinition(apiVersion, kind, context)) return;
    if (customKindsBeside(apiVersion, context).some((known) => known.kind === kind)) return;
    const served = context.scope.derive(isServed, apiVersion);
    if (served === 'yes') return;
    const release = `${retired.product.name} ${retired.release}`;
    const current = shippedKindsBeside(apiVersion, context).filter(
      (known) => known.kind === kind && !RETIRED.has(known.apiVersion),
    );
    const successor = bestFirst(current)[0]?.apiVersion;
    yield {
      path: ['apiVersion'],
      severity: served === 'likely' ? 'info' : undefined,
      ...joined(
        say.retired({ release, apiVersion }),
        !!successor && say.useInstead({ successor }),
        served === 'likely' ? say.beforeUpgrade() : say.olderRelease(),
      ),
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
