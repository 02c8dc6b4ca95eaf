// The budget of a whole pod, in `spec.resources`.
// Follows pkg/apis/core/validation/validation.go: validatePodResources, validatePodResourceConsistency.
// Follows staging/src/k8s.io/component-helpers/resource/helpers.go: AggregateContainerRequests.
import type { Field } from '../field';
import { isKept } from './features';
import { isInit, isSidecar, type Pod } from './parts';
import { amountIn, checkHugePagesAlone, checkRequirements, isCpuOrMemory, isHugePages, spell } from './resources';

type Side = 'limits' | 'requests';

const BINARY_SUFFIXES = ['Ki', 'Mi', 'Gi', 'Ti'];

export function checkPodResources(pod: Pod): void {
  const resources = pod.spec.get('resources');
  if (!isKept(resources, 'PodLevelResources')) return;
  if (pod.spec.get('os', 'name').text === 'windows') return resources.forbidden('may not be set for a windows pod');
  if (resources.get('claims').isSet)
    resources.get('claims').forbidden('claims may not be set for Resources at pod-level');

  const amounts = checkRequirements(resources, checkName);
  // A Pod that has limits takes the requests that it lacks from its containers.
  const inherits = !pod.isTemplate && !resources.get('limits').isEmpty;
  const inherited = inherits ? pod.containers.flatMap(amountsOf).filter(({ name }) => isCpuOrMemory(name)) : [];
  checkHugePagesAlone([...amounts, ...inherited]);

  for (const amount of amounts.filter(({ name, milli }) => milli >= 0n && isSupported(name))) {
    if (amount.parent!.name === 'requests') checkCovers(amount, pod, 'requests');
    else checkLimit(amount, pod, inherits && !amountIn(resources.get('requests'), amount.name));
  }
}

const isSupported = (name: string): boolean => isCpuOrMemory(name) || isHugePages(name);

const checkName = ({ name, key }: Field): boolean => isSupported(name) || key.oneOf(['cpu', 'hugepages-', 'memory']);

const amountsOf = (container: Field): Field[] =>
  ['limits', 'requests'].flatMap((side) => container.get('resources', side).entries);

function checkLimit(limit: Field, pod: Pod, standsForRequest: boolean): void {
  const larger = pod.containers
    .filter((container) => !isInit(container))
    .map((container) => container.get('resources', 'limits', limit.name))
    .filter(({ milli }) => milli > limit.milli);
  for (const own of larger)
    own.invalid(`must be less than or equal to pod limits of ${spell(limit)}`, { against: [limit] });
  if (larger.length > 0) return;
  if (isHugePages(limit.name)) checkCovers(limit, pod, 'limits');
  else if (standsForRequest) checkCovers(limit, pod, 'requests');
}

function checkCovers(amount: Field, pod: Pod, side: Side): void {
  const needed = peak(pod, side, amount.name);
  if (needed > amount.milli) {
    amount.invalid(
      `must be greater than or equal to aggregate container ${side} of ${spellMilli(needed, amount.name)}`,
      { against: pod.containers.map((container) => container.get('resources', side, amount.name)) },
    );
  }
}

/** The most that the containers hold at one time. An init container runs beside the sidecars before it. */
function peak({ containers, isTemplate }: Pod, side: Side, name: string): bigint {
  let [running, most] = [0n, 0n];
  for (const container of containers) {
    const resources = container.get('resources');
    const fallback = isTemplate ? undefined : amountIn(resources.get('limits'), name);
    const total = running + ((amountIn(resources.get(side), name) ?? fallback)?.milli ?? 0n);
    if (total > most) most = total;
    if (!isInit(container) || isSidecar(container)) running = total;
  }
  return most;
}

function spellMilli(milli: bigint, name: string): string {
  if (milli % 1000n !== 0n) return `${milli}m`;
  let [size, suffix] = [milli / 1000n, ''];
  for (const larger of name === 'cpu' ? [] : BINARY_SUFFIXES) {
    if (size % 1024n !== 0n) break;
    [size, suffix] = [size / 1024n, larger];
  }
  return `${size}${suffix}`;
}
