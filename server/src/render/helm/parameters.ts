// Values that are given one by one, as with helm's `--set`.
import type { Path, Value } from '../../data';

export type Parameters = Readonly<Record<string, string>>;

export const stepsOf = (key: string): Path =>
  (key.match(/(?:\\.|[^.[])+|\[\d+\]/g) ?? []).map((step) =>
    step.startsWith('[') ? Number(step.slice(1, -1)) : step.replace(/\\(.)/g, '$1'),
  );

export const keyOf = (steps: Path): string =>
  steps
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step.replace(/[.,=[\\]/g, '\\$&')}`))
    .join('')
    .slice(1);

/** Outside the braces of a list, a comma would start another parameter. */
export function flagsFor(parameters: Parameters = {}): string[] {
  return Object.entries(parameters).map(
    ([key, value]) => `--set=${key}=${/^\{.*\}$/s.test(value) ? value : value.replace(/(?<!\\),/g, '\\,')}`,
  );
}

/** The values that have only this one. Undefined for an item of a list. */
export function valuesWith(steps: Path, value: Value): Value | undefined {
  return steps.some((step) => typeof step === 'number')
    ? undefined
    : steps.reduceRight<Value>((inner, step) => ({ [step]: inner }), value);
}
