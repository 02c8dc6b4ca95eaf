import { defineMessages } from '../../model/message';
import { defineRule, reportAt, type Report } from '../../model/rule';
import type { Declaration } from '../../render/gitops/declaration';
import type { Followed } from '../../render/gitops/declared-build';
import { itemsAt } from '../../render/gitops/fields';
import {
  inOtherNamespace,
  isClusterFolder,
  isJudged,
  mayBeMade,
  NEVER_READY,
  underLikeName,
  unresolved,
  type Unresolved,
} from './shared/flux-references';

const say = defineMessages({
  absent: `${NEVER_READY}{hint}`,
  outOfSight: `${NEVER_READY}{hint} It may come from other files than these.`,
});

export default defineRule({
  id: 'gitops/missing-dependency',
  severity: 'warning',
  summary: 'A Flux object waits for another that its cluster does not get.',
  explanation: `
It stays not ready, with "dependency not found". \`dependsOn\` names objects of the same kind, and with no namespace looks in the
object's own. If another repository may also deploy to that namespace, it is an info, unless it looks like a typo.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *declaration(followed) {
      if (!isJudged(followed)) return;
      const { fields, identity, cluster } = followed.declaration;
      for (const reference of itemsAt(fields, 'spec', 'dependsOn')) {
        const missing = unresolved(identity.kind, reference, [cluster], followed);
        const report = missing && reportOf(missing, followed);
        if (report) yield reportAt(missing.field.from, report);
      }
    },
  },
});

function reportOf(missing: Unresolved, followed: Followed): Report | undefined {
  const slip = inOtherNamespace(missing);
  if (slip || mayBeMade(missing, followed)) return slip;
  return underLikeName(missing) ?? absent(missing, followed.declaration);
}

function absent({ kind, name, namespace, args }: Unresolved, { cluster, hasParent }: Declaration): Report {
  const twinKind = kind === 'HelmRelease' ? 'Kustomization' : 'HelmRelease';
  const hint =
    cluster.named(twinKind, name).length > 0
      ? ` There is a ${twinKind} of that name, but a ${kind} waits only for its own kind.`
      : '';
  const isInSight =
    !cluster.mayHaveUnseenIn(namespace) && (hasParent || cluster.all(kind).length > 1 || isClusterFolder(cluster));
  return isInSight ? say.absent({ ...args, hint }) : { ...say.outOfSight({ ...args, hint }), severity: 'info' };
}
