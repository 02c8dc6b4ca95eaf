import { at } from '../../data';
import { desiredHealthy, needsScale } from './budgets';
import type { Advice, Remark } from './drain-advice';
import type { Budget, EvictionRefusal } from './eviction';

/** Why the eviction API refuses a pod, and what makes it agree. */
export function explainRefusal(refusal: EvictionRefusal, covering: readonly Budget[]): Remark {
  const budget = covering[0]!;
  const { name, healthy, desired } = budget;
  if (refusal === 'several-budgets') {
    const names = covering.map((one) => one.name).join(', ');
    return {
      id: `several-budgets:${names}`,
      fact: `Eviction fails under more than one budget (${names}).`,
      advice: ['one-budget'],
    };
  }
  if (refusal === 'not-processed')
    return { id: `not-processed:${name}`, fact: `Budget ${name} is not processed yet.`, advice: ['await-controller'] };
  if (refusal === 'unready')
    return { id: `unready:${name}`, fact: `Budget ${name} protects unready pods too.`, advice: ['allow-unready'] };
  if (budget.cannotCount)
    return {
      id: `cannot-count:${name}`,
      fact: `Budget ${name} cannot count pods of this kind.`,
      advice: ['whole-number'],
    };

  const loosening = looseningOf(budget);
  const repair: Advice[] = healthy < budget.expected ? ['repair'] : [];
  if (loosening) {
    const fact = `Budget ${name} allows no eviction even with every pod ready.`;
    return { id: `allows-none:${name}`, fact, advice: [loosening, ...repair] };
  }
  const pending = budget.pending > 0 ? `, ${budget.pending} Pending` : '';
  return {
    id: `none-to-spare:${name}`,
    fact: `Budget ${name} allows no more evictions (${healthy} ready, ${desired} needed${pending}).`,
    advice: ['repair'],
  };
}

/** Undefined if the budget would allow an eviction once all its pods were ready. */
function looseningOf({ spec, expected, isScalable }: Budget): Advice | undefined {
  if ((desiredHealthy(spec, expected) ?? expected) < expected) return undefined;
  if (!needsScale(spec) && at(spec, 'minAvailable') != null) return 'exceed-minimum';
  return isScalable ? 'allow-one' : 'whole-number';
}
