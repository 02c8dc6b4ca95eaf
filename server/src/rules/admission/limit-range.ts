import { at, hasUnknown, type Path } from '../../data';
import {
  claimBreaches,
  containerName,
  podBreaches,
  requestsOverDefault,
  totalsOverPod,
  type Breach,
} from '../../kubernetes/admission/limit-range';
import { admittedSpec } from '../../kubernetes/admission/new-pod';
import { amountOf } from '../../kubernetes/resources';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Fix, type Report } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { editValue, set, type DataEdit } from '../../syntax/edit';
import { extentOf } from '../../predictions/api/extent';
import { CLAIM, claimSpecsIn, liveTwins } from '../../predictions/storage/claims';
import { quote } from '../../model/wording';
import { LIMIT_RANGE, policiesOver, whereIs } from '../../predictions/admission/surroundings';
import {
  refused,
  WORKLOAD_KINDS,
  WORKLOAD_NEEDS,
  workloadOf,
  type Workload,
} from '../../predictions/admission/workload';

const say = defineMessages({
  overDefaultLimit: '{lead}: {range} gives the container {container} a default limit, and its request "{error}".',
  overPodRequest:
    '{lead}: with the defaults of {range}, the pod\'s request for {resource} "must be greater than or equal to aggregate container requests of {total}".',
  podOutOfBounds: '{lead}: {range} says "{error}".',
  claimOutOfBounds: 'This claim is refused: {range} says "{error}".',
});

export default defineRule({
  id: 'admission/limit-range',
  severity: 'warning',
  summary: "A pod or a claim is outside the bounds of its namespace's LimitRange.",
  explanation: `
A LimitRange first gives each container its default requests and limits, and then refuses a pod or a claim outside its
bounds. A container that requests more than the default limit, and sets no limit itself, is refused too.`,
  kinds: [...WORKLOAD_KINDS, CLAIM],
  reads: 'scope',
  needs: [LIMIT_RANGE],
  live: [...WORKLOAD_NEEDS, CLAIM],
  *check(object, { scope }) {
    const workload = object.kind === CLAIM ? undefined : workloadOf(object, scope);
    if (workload) yield* checkPod(workload, scope);
    if (workload || extentOf(object) === 'whole')
      yield* checkClaims(object, workload?.namespace ?? object.namespace, scope);
  },
});

const naming = (range: KubeObject, scope: Scope): string =>
  `the LimitRange ${quote(range.name)}${whereIs(range, scope)}`;

function* checkPod({ object, specPath, written, spec, limitRanges }: Workload, scope: Scope): Generator<Report> {
  const ranges = limitRanges.map(({ data }) => data);
  const amounts = ['containers', 'initContainers'].flatMap((key) =>
    [spec[key]].flat().map((each) => at(each, 'resources') ?? null),
  );
  if (ranges.length === 0 || hasUnknown(amounts)) return;

  /** Offered if it leaves this amount in bounds. */
  function setting(path: Path, cure: Breach['cure']): Fix[] {
    if (cure == null) return [];
    const changed = editValue(written, set(path, cure) as DataEdit) as typeof written;
    const admitted = admittedSpec(changed, { limitRanges: ranges, isDaemon: false });
    const left = [...requestsOverDefault(changed, ranges), ...ranges.flatMap((range) => podBreaches(admitted, range))];
    const isSameAmount = (other?: Path): boolean => [0, 1, 4].every((step) => other?.[step] === path[step]);
    if (left.some((each) => isSameAmount(each.path)) || exceedsLimit(admitted, path)) return [];
    return [
      {
        id: `set:${path.slice(-2).join('.')}`,
        commandId: 'amount-in-range',
        title: `Set ${path.slice(-2).join('.')} to ${String(cure)}`,
        edits: [set([...specPath, ...path], cure)],
      },
    ];
  }

  const overDefault = requestsOverDefault(written, ranges);
  for (const { path, message, cure } of overDefault) {
    const limit = path!.with(3, 'limits');
    yield {
      path: [...specPath, ...path!],
      ...say.overDefaultLimit({
        lead: refused(object),
        range: naming(limitRanges[0]!, scope),
        container: quote(containerName(written, path!)),
        error: message,
      }),
      related: [{ object: limitRanges[0]!, path: ['spec', 'limits'], key: true, message: 'The defaults' }],
      fixes: [...setting(limit, at(written, ...path!)), ...setting(path!, cure)],
    };
  }
  for (const { name, total } of totalsOverPod(spec))
    yield {
      path: [...specPath, 'resources', 'requests', name],
      ...say.overPodRequest({ lead: refused(object), range: naming(limitRanges[0]!, scope), resource: name, total }),
    };
  // The server stops at those.
  for (const range of overDefault.length > 0 ? [] : limitRanges) {
    for (const { path, bound, message, cure } of podBreaches(spec, range.data)) {
      yield {
        path: [...specPath, ...(path ?? ['containers'])],
        key: !path,
        ...say.podOutOfBounds({ lead: refused(object), range: naming(range, scope), error: message }),
        related: [{ object: range, path: bound, message: 'The bound' }],
        fixes: path && setting(path, cure),
      };
    }
  }
}

function exceedsLimit(spec: Workload['spec'], path: Path): boolean {
  const [request, limit] = ['requests', 'limits'].map((side) => amountOf(at(spec, ...path.with(3, side))));
  return (request ?? 0) > (limit ?? Infinity);
}

function* checkClaims(object: KubeObject, namespace: string | undefined, scope: Scope): Generator<Report> {
  const claims = claimSpecsIn(object);
  if (claims.length === 0 || (object.kind === CLAIM && liveTwins(object, CLAIM, scope).length > 0)) return;
  for (const range of policiesOver(LIMIT_RANGE, object, namespace, scope)) {
    for (const base of claims.map((path) => [...path, 'spec'])) {
      for (const { path, bound, message, cure } of claimBreaches(at(object.data, ...base) ?? {}, range.data)) {
        const field = [...base, ...path!];
        if (hasUnknown(at(object.data, ...base, 'resources'))) continue;
        yield {
          path: field,
          ...say.claimOutOfBounds({ range: naming(range, scope), error: message }),
          related: [{ object: range, path: bound, message: 'The bound' }],
          fixes: [
            {
              id: 'request-in-range',
              commandId: 'claim-in-range',
              title: `Request ${String(cure)}`,
              edits: [set(field, cure!)],
            },
          ],
        };
      }
    }
  }
}
