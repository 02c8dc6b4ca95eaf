import { defineMessages } from '../../model/message';
import { defineRule, editsTo, reportAt, type Report } from '../../model/rule';
import { nameOf } from '../../model/uris';
import { childOf } from '../../provenance/traced';
import type { Followed } from '../../render/gitops/declared-build';
import { fileOf } from '../../render/gitops/deployed';
import { textAt } from '../../render/gitops/fields';
import { SOURCE_FIELDS } from '../../render/gitops/flux/lookup';
import { set } from '../../syntax/edit';
import {
  inOtherNamespace,
  isJudged,
  mayBeMade,
  NEVER_READY,
  underLikeName,
  unresolved,
  type Unresolved,
} from './shared/flux-references';
import { relatedTo } from './shared/related';

const say = defineMessages({
  absent: NEVER_READY,
  otherKind: `${NEVER_READY} The source of that name has the kind {other}.`,
  unlisted: `${NEVER_READY} It is written in {file}, but nothing deploys that file. List it in the kustomization.`,
});

export default defineRule({
  id: 'gitops/missing-source',
  severity: 'warning',
  summary: 'A Flux object names a source that its cluster does not get.',
  explanation: `
It stays not ready, with "Source not found". A reference with no namespace looks in the object's own, even for \`flux-system\`.
A source that is only missing from the files, or whose file no kustomization lists, is reported only if it is not a GitRepository and
everything that Flux deploys to the cluster is in the workspace.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *declaration(followed) {
      if (!isJudged(followed)) return;
      const { fields, cluster, hasParent } = followed.declaration;
      // A root's source may be in any of the declaring files.
      const pools = hasParent ? [cluster] : [cluster, followed.surroundings.loose];
      for (const reference of SOURCE_FIELDS.flatMap((path) => childOf(fields, 'spec', ...path) ?? [])) {
        const missing = unresolved(textAt(reference, 'kind'), reference, pools, followed);
        const report = missing && reportOf(missing, followed);
        if (report) yield reportAt(missing.field.from, report);
      }
    },
  },
});

function reportOf(missing: Unresolved, followed: Followed): Report | undefined {
  const slip = inOtherNamespace(missing) ?? otherKind(missing) ?? leftOut(missing, followed);
  if (slip || mayBeMade(missing, followed)) return slip;
  return underLikeName(missing) ?? (mustBeInSight(missing, followed) ? say.absent(missing.args) : undefined);
}

/** The repository's own source is often applied by hand. */
function mustBeInSight({ kind }: Unresolved, { declaration: { cluster, hasParent } }: Followed): boolean {
  return hasParent === true && !cluster.isOpen && kind !== 'GitRepository';
}

/** A source of that name is there, of another kind that the field takes. */
function otherKind({ reference, name, namespace, pools, args }: Unresolved): Report | undefined {
  const field = childOf(reference, 'kind');
  const takes = reference.from.path.at(-1) === 'chartRef' ? ['OCIRepository', 'HelmChart'] : [];
  const other = takes.find((each) => pools.some((pool) => pool.named(each, name, namespace).length > 0));
  if (!field || !other) return undefined;
  const edits = editsTo(field.from.object, set(field.from.path, other));
  return { ...say.otherKind({ ...args, other }), fixes: [{ id: 'set-kind', title: `Change to ${other}`, edits }] };
}

/** The source is written beside the declaration, in a file that its kustomization does not list. */
function leftOut(missing: Unresolved, followed: Followed): Report | undefined {
  const { kind, name, args } = missing;
  const { folder } = followed.declaration.written.object.origin;
  const source = followed.surroundings.loose
    .named(kind, name)
    .find(({ written }) => written.object.origin.folder === folder);
  if (!source || !mustBeInSight(missing, followed)) return undefined;
  return {
    ...say.unlisted({ ...args, file: nameOf(fileOf(source)) }),
    related: [relatedTo(source.written, `The ${kind}`, ['metadata', 'name'])],
  };
}
