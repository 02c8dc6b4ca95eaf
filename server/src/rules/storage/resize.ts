import { at } from '../../data';
import { sizeOf } from '../../kubernetes/quantity';
import { readClaim, REQUEST } from '../../kubernetes/storage/volumes';
import { set } from '../../syntax/edit';
import { defineMessages, type Message } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, editsTo, type Context, type Fix } from '../../model/rule';
import { quote } from '../../model/wording';
import { CLAIM, CLASS, liveTwins } from '../../predictions/storage/claims';
import { clusterKnows } from '../../predictions/storage/classes';

const MAY_LOWER_SINCE = 32;

const NOW = 'This claim requests {current} in namespace {namespace} of {cluster}';

const say = defineMessages({
  notBound: `${NOW}, and it cannot be resized until it is Bound: "spec is immutable after creation".`,
  cannotShrink: `${NOW}, and before 1.32 it cannot shrink: "field can not be less than previous value".`,
  belowCapacity: `${NOW}, and it cannot shrink: "field can not be less than status.capacity".`,
  cannotGrow: `${NOW}, and it cannot grow, because {cause}: "only dynamically provisioned pvc can be resized".`,
});

export default defineRule({
  id: 'storage/resize',
  severity: 'error',
  summary: 'A claim in the cluster cannot grow or shrink to the size in the file.',
  explanation: `
This needs [cluster checks](cluster.md#cluster-checks). A Pending claim cannot be resized. A Bound one grows only if its
class exists and has \`allowVolumeExpansion: true\`. From 1.32 its request may be lowered while it stays above
\`status.capacity\`; before that, never.`,
  kinds: [CLAIM],
  reads: 'scope',
  live: [CLAIM, CLASS],
  *check(object, context) {
    const size = sizeOf(at(object.data, ...REQUEST));
    if (size === undefined || object.printed) return;
    const twins = liveTwins(object, CLAIM, context.scope).map((live) => ({
      live,
      refusal: refusalOf(size, live, context),
    }));
    const [first] = twins;
    if (!first?.refusal || twins.some(({ refusal }) => !refusal)) return;
    const { live, refusal } = first;
    const current = at(live.data, ...REQUEST)!;
    yield {
      path: REQUEST,
      severity: live.namespace === object.namespace ? 'error' : 'warning',
      ...refusal.said,
      fixes: [...(refusal.fixes ?? []), { id: 'keep-size', title: `Keep ${current}`, edits: [set(REQUEST, current)] }],
    };
  },
});

function refusalOf(
  size: bigint,
  { data, namespace }: KubeObject,
  { scope, version }: Context,
): { said: Message; fixes?: Fix[] } | undefined {
  const { size: current, className = '' } = readClaim(data, undefined);
  if (current === undefined || size === current) return undefined;
  const now = {
    current: String(at(data, ...REQUEST)),
    namespace: String(namespace),
    cluster: String(scope.cluster()?.context),
  };
  if (at(data, 'status', 'phase') !== 'Bound') return { said: say.notBound(now) };
  if (size < current) {
    if (version < MAY_LOWER_SINCE) return { said: say.cannotShrink(now) };
    const capacity = sizeOf(at(data, 'status', 'capacity', 'storage')) ?? 0n;
    return size > capacity ? undefined : { said: say.belowCapacity(now) };
  }
  const classes = scope.named(CLASS, className);
  if (classes.some((known) => at(known.data, 'allowVolumeExpansion') === true)) return undefined;
  if (className && classes.length === 0 && !clusterKnows(scope, CLASS)) return undefined;
  const cause =
    classes.length > 0
      ? `its class ${quote(className)} does not have allowVolumeExpansion`
      : 'it has no class that exists';
  return {
    said: say.cannotGrow({ ...now, cause }),
    fixes: classes.slice(0, 1).map((known) => ({
      id: 'allow-expansion',
      title: `Allow expansion in class ${quote(className)}, if its driver supports that`,
      edits: editsTo(known, set(['allowVolumeExpansion'], true)),
    })),
  };
}
