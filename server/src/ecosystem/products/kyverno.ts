import { isUnknown, select, stringAt, type Value } from '../../data';
import { ANY_NAME, defineProduct } from '../product';

function generatedBy(data: Value | undefined): string[] {
  return select(data, 'spec.rules.*.generate').flatMap(({ value }) => [
    `${stringAt(value, 'kind')} ${isUnknown(stringAt(value, 'name')) ? ANY_NAME : stringAt(value, 'name')}`,
    ...select(value, 'cloneList.kinds.*').map((kind) => `${String(kind.value).split('/').at(-1)} ${ANY_NAME}`),
  ]);
}

export default defineProduct({
  name: 'Kyverno',
  spreaders: [{ kind: 'ClusterPolicy.kyverno.io', makes: generatedBy }],
  patternDomains: ['kyverno.io'],
  templatingKinds: ['GeneratingPolicy.policies.kyverno.io'],
});
