// Follows pkg/apis/core/validation/validation.go: ValidateLimitRange.
// Follows pkg/apis/core/v1/defaults.go: SetDefaults_LimitRangeItem.
import { mustBeUnique, type Field } from '../field';
import { qualifiedName, withMending } from '../formats';
import { defineKinds } from '../kind-checks';
import { anyResource, limitedResource, mayOvercommit } from '../quota-resources';

const TYPES = ['Pod', 'Container', 'PersistentVolumeClaim'];
const DEFAULTS = ['default', 'defaultRequest'];

/** Each pair is a lesser and a greater bound, with the server's words for them. */
const ORDER = [
  ['min', 'min', 'max', 'max'],
  ['min', 'min', 'defaultRequest', 'default request'],
  ['defaultRequest', 'default request', 'max', 'max'],
  ['min', 'min', 'default', 'default'],
  ['default', 'default', 'max', 'max'],
  ['defaultRequest', 'default request', 'default', 'default limit'],
] as const;

const limitType = withMending(
  (text) =>
    qualifiedName(text) ??
    (text.includes('/') || TYPES.includes(text) ? undefined : 'must be a standard limit type or fully qualified'),
  (text) => TYPES.filter((type) => type.toLowerCase() === text.toLowerCase()),
);

const shown = ({ value }: Field): string => String(value ?? 0);

function checkRatio(ratio: Field, min: Field | undefined, max: Field | undefined): void {
  const widest = min && max ? Number(max.milli) / Number(min.milli) : Infinity;
  if (ratio.milli < 1000n) ratio.invalid(`ratio ${shown(ratio)} is less than 1`);
  else if (Number(ratio.milli) / 1000 > widest) {
    ratio.invalid(`ratio ${shown(ratio)} is greater than max/min = ${widest.toFixed(6)}`, { against: [min, max] });
  }
}

/** @param bounds Those of one resource, by the key of their map. */
function checkBounds(resource: string, bounds: Map<string, Field>, type: string): void {
  for (const [lesserKey, lesserWords, greaterKey, greaterWords] of ORDER) {
    const [lesser, greater] = [bounds.get(lesserKey), bounds.get(greaterKey)];
    if (!lesser || !greater || lesser.milli <= greater.milli) continue;
    return lesser.invalid(
      `${lesserWords} value ${shown(lesser)} is greater than ${greaterWords} value ${shown(greater)}`,
      { against: [greater] },
    );
  }
  const ratio = bounds.get('maxLimitRequestRatio');
  if (ratio) checkRatio(ratio, bounds.get('min'), bounds.get('max'));
  // A container's default limit is its maximum, unless one is given.
  const limit = bounds.get('default') ?? (type === 'Container' ? bounds.get('max') : undefined);
  const request = bounds.get('defaultRequest');
  if (limit && request && !mayOvercommit(resource) && limit.milli !== request.milli) {
    request.invalid(
      `default value ${shown(limit)} must equal to defaultRequest value ${shown(request)} in ${resource}`,
      { against: [limit] },
    );
  }
}

function checkLimit(limit: Field): void {
  limit.get('type').must(limitType);
  const type = limit.get('type').text;
  const resources = new Map<string, Map<string, Field>>();
  for (const key of ['min', 'max', ...DEFAULTS, 'maxLimitRequestRatio']) {
    const map = limit.get(key);
    if (type === 'Pod' && DEFAULTS.includes(key) && !map.isEmpty) {
      map.forbidden("may not be specified when `type` is 'Pod'");
      continue;
    }
    for (const bound of map.entries) {
      bound.key.must(type === 'Pod' || type === 'Container' ? limitedResource : anyResource);
      resources.set(bound.name, (resources.get(bound.name) ?? new Map<string, Field>()).set(key, bound));
    }
  }
  if (type === 'PersistentVolumeClaim' && !['min', 'max'].some((key) => resources.get('storage')?.has(key))) {
    limit.required('either minimum or maximum storage value is required, but neither was provided');
  }
  for (const [resource, bounds] of resources) checkBounds(resource, bounds, type);
}

export default defineKinds({
  LimitRange: {
    check(range) {
      const limits = range.get('spec', 'limits').items;
      mustBeUnique(limits.map((limit) => limit.get('type')));
      limits.forEach(checkLimit);
    },
  },
});
