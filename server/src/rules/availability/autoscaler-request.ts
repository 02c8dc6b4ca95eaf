import { at, hasUnknown, select, stringAt, type Path, type Value } from '../../data';
import { facts } from '../../ecosystem/all';
import type { Utilization } from '../../ecosystem/product';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { podSpecPath } from '../../kubernetes/kinds';
import { referencesIn } from '../../kubernetes/references';
import { isSidecar } from '../../kubernetes/resources';
import { defineMessages } from '../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../model/object';
import { defineRule } from '../../model/rule';
import type { Index } from '../../model/scope';
import { isBeside, isFinal } from '../../graph/deployed';
import { containersOf, looksWhole } from '../../predictions/pods';
import { quote } from '../../model/wording';
import { HPA } from '../../predictions/availability/workloads';

const SCALERS = facts((product) => product.scalers).filter((scaler) => scaler.utilizations);

/** A LimitRange with a maximum or a minimum gives defaults too. */
const byResource: Index = {
  kinds: ['LimitRange'],
  keys: ({ data }) => [
    ...new Set(
      ['default', 'defaultRequest', 'max', 'min']
        .flatMap((key) => select(data, `spec.limits.*.${key}.*`))
        .map(({ path }) => String(path.at(-1))),
    ),
  ],
};

const say = defineMessages({
  noRequest:
    'The container {container} of {workload} requests no {resources}, so its utilization cannot be calculated, and nothing is scaled on it: "missing request for {resource}".',
});

export default defineRule({
  id: 'availability/autoscaler-request',
  severity: 'warning',
  summary: 'An autoscaler scales on the utilization of a resource that its pods do not request.',
  explanation: `
Utilization is a share of the request. If one container of the pod has none, the target shows \`<unknown>\` and the autoscaler
reports \`FailedGetResourceMetric\`. A limit counts as a request, as do the pod's own \`resources\` and a LimitRange's default.
Give the container a request, or scale on \`AverageValue\` or a \`ContainerResource\`.`,
  kinds: [HPA, ...SCALERS.map(({ kind }) => kind)],
  reads: 'scope',
  live: ['LimitRange', ...LIVE_WORKLOADS],
  *check(scaler, { scope }) {
    const [target] = isFinal(scaler) ? referencesIn(scaler) : [];
    if (!target || scope.templates(target.kind, { name: target.name }).length > 0) return;
    const found = scope
      .named(target.kind, target.name)
      .filter(({ namespace }) => mayShareNamespace(namespace, scaler.namespace));
    const own = found.filter((each) => isBeside(each, scaler));
    const workloads =
      own.length > 0 ? own : found.filter(({ namespace }) => namespace && namespace === scaler.namespace);
    if (workloads.length === 0 || !workloads.every(looksWhole)) return;
    const [first, ...others] = utilizations(scaler).flatMap(({ path, resource, container }) => {
      const lacking = workloads.map((workload) => withoutRequest(workload, resource, container));
      const ranges = [...scope.inWorkspace(byResource, resource), ...scope.inCluster(byResource, resource)];
      const hasDefault = ranges.some(({ namespace }) => mayShareNamespace(namespace, scaler.namespace));
      return hasDefault || lacking.includes(undefined) ? [] : { path, resource, container: lacking[0]! };
    });
    if (!first) return;
    const { path, resource, container } = first;
    const resources = [first, ...others]
      .filter((each) => each.container.value === container.value)
      .map((each) => each.resource);
    yield {
      path,
      ...say.noRequest({
        container: quote(at(container.value, 'name')),
        workload: describe(workloads[0]!),
        resources: resources.join(' or '),
        resource,
      }),
      related: [{ object: workloads[0]!, path: [...container.path, 'name'], message: 'The container' }],
    };
  },
});

function utilizations({ kind, data }: KubeObject): Utilization[] {
  if (kind !== HPA) return SCALERS.find((scaler) => scaler.kind === kind)?.utilizations?.(data) ?? [];
  // With no metrics, it scales on 80% of the CPU request.
  if (select(data, 'spec.metrics.*').length === 0) {
    const path = ['spec', 'targetCPUUtilizationPercentage'];
    const hasOthers =
      at(data, 'metadata', 'annotations', 'autoscaling.alpha.kubernetes.io/metrics') ||
      hasUnknown(at(data, 'spec', 'metrics'));
    return at(data, ...path)
      ? [{ path, resource: 'cpu' }]
      : hasOthers
        ? []
        : [{ path: ['spec', 'scaleTargetRef', 'name'], resource: 'cpu' }];
  }
  return ['resource', 'containerResource']
    .flatMap((key) => select(data, `spec.metrics.*.${key}`))
    .filter(
      ({ value }) =>
        (at(value, 'target', 'averageUtilization') ?? at(value, 'targetAverageUtilization')) &&
        !hasUnknown([at(value, 'name') ?? null, at(value, 'container') ?? null]),
    )
    .map(({ path, value }) => ({
      path: [...path, 'name'],
      resource: String(at(value, 'name')),
      container: stringAt(value, 'container'),
    }));
}

function withoutRequest(
  workload: KubeObject,
  resource: string,
  only: string | undefined,
): { path: Path; value: Value } | undefined {
  const asks = (holder: Value | undefined): boolean =>
    hasUnknown(at(holder, 'resources')) ||
    ['requests', 'limits'].some((side) => at(holder, 'resources', side, resource) != null);
  if (only === undefined && asks(at(workload.data, ...podSpecPath(workload.kind)))) return undefined;
  return containersOf(workload).find(
    ({ path, value }) =>
      (path.at(-2) === 'containers' || isSidecar(value)) &&
      (only ?? at(value, 'name')) === at(value, 'name') &&
      !asks(value),
  );
}
