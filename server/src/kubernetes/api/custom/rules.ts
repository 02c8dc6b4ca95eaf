// Runs the x-kubernetes-validations of a schema.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/validation.go: Validator.Validate,
//   Validator.validateExpressions.
import { at, isMap, listAt, stringAt, type Path, type Value, type ValueMap } from '../../../data';
import type { Refusal } from '../refusal';
import type { Validating } from '../validation/root-field';
import { celValue } from './cel-values';
import { compile, type Budget, type Outcome } from './cel-program';
import type { CustomSchema } from './custom-schema';
import { shown } from './keywords';
import { refusalAt } from './values';

/** For all the rules of one object, in items and characters. What is past it is skipped. */
const MOST_WORK = 200_000;
const OPTIONAL_OLD_SELF_SINCE = 30;
const FIELD_STEP = /\.([^.[]+)|\['((?:[^'\\]|\\.)*)'\]/g;

interface Subject {
  value: Value;
  old: Value | undefined;
  schema: CustomSchema;
  path: Path;
}

/** With `old`, only the rules that compare with it run. */
export function ruleRefusals(
  data: Value,
  schema: CustomSchema,
  options: Validating,
  { old, path = [] }: { old?: ValueMap; path?: Path } = {},
): Refusal[] {
  const refusals: Refusal[] = [];
  const budget: Budget = { left: MOST_WORK };

  function visit(subject: Subject): void {
    const { value, schema } = subject;
    if (value === null || (old && subject.old == null)) return;
    const isWhole = !options.partial || typeof value !== 'object';
    for (const rule of isWhole ? listAt(schema.keywords, 'x-kubernetes-validations').filter(isMap) : []) {
      const refusal = judge(rule, subject, options, budget);
      if (refusal) refusals.push(old ? { ...refusal, reason: 'immutable-field' } : refusal);
    }
    childrenOf(subject).forEach(visit);
  }

  visit({ value: data, old, schema, path });
  if (budget.left < 0 && !old && path.length === 0) {
    const message = `they take more than ${MOST_WORK.toLocaleString('en')} steps`;
    refusals.push({ reason: 'unchecked', path: ['kind'], message });
  }
  return refusals;
}

function childrenOf({ value, old, schema, path }: Subject): Subject[] {
  if (isMap(value)) {
    return Object.keys(value).flatMap((key) => {
      const field = schema.field(key);
      return field ? { value: value[key]!, old: at(old, key), schema: field, path: [...path, key] } : [];
    });
  }
  const { items } = schema;
  if (!Array.isArray(value) || !items) return [];
  // Only the items of a keyed list have an earlier self.
  const earlier = new Map(schema.listType === 'map' ? listAt(old).map((item) => [schema.identityOf(item), item]) : []);
  return value.map((item, index) => {
    const old = earlier.size > 0 ? earlier.get(schema.identityOf(item)) : undefined;
    return { value: item, old, schema: items, path: [...path, index] };
  });
}

function judge(rule: ValueMap, subject: Subject, options: Validating, budget: Budget): Refusal | undefined {
  const { value, old, schema } = subject;
  const text = stringAt(rule, 'rule')?.trim();
  const isOptional = rule.optionalOldSelf === true && options.version >= OPTIONAL_OLD_SELF_SINCE;
  if (!text || (old == null ? /\boldSelf\b/.test(text) && !isOptional : !/\boldSelf\b/.test(text))) return undefined;
  const program = compile(text, isOptional);
  if (!program) return undefined;
  const run = (expression: typeof program, isSorted = false): Outcome => {
    const before = old == null ? [] : [celValue(old, schema, isSorted)];
    return expression.run(
      { self: celValue(value, schema, isSorted), oldSelf: isOptional ? before : (before[0] ?? null) },
      budget,
    );
  };
  const refuses = (outcome: Outcome): boolean => outcome.value === false || outcome.failure !== undefined;
  const outcome = run(program);
  if (!refuses(outcome)) return undefined;
  // Sets and keyed lists are equal in any order.
  if (old != null && !refuses(run(program, true))) return undefined;
  if (holdsUnknown(value, schema, (key) => old != null || program.fields.has(key), options)) return undefined;

  const message = stringAt(rule, 'message')?.trim();
  if (outcome.failure) return refusalOf(subject, {}, `${outcome.failure} evaluating rule: ${message || text}`);
  const wording = compile(stringAt(rule, 'messageExpression') ?? '""', isOptional);
  const computed = wording && run(wording).value;
  const isUsable = typeof computed === 'string' && computed.trim() !== '' && !computed.includes('\n');
  return refusalOf(subject, rule, isUsable ? computed.trim() : message || `failed rule: ${text}`);
}

/** Whether a placeholder stands in the fields that a rule reads. */
function holdsUnknown(
  value: Value,
  schema: CustomSchema | undefined,
  reads: (key: string) => boolean,
  options: Validating,
): boolean {
  if (Array.isArray(value)) return value.some((item) => holdsUnknown(item, schema?.items, reads, options));
  if (!isMap(value)) return options.isUnknown(value);
  return Object.keys(value).some(
    (key) =>
      options.isUnknown(key) ||
      ((reads(key) || !schema?.properties?.[key]) && holdsUnknown(value[key]!, schema?.field(key), reads, options)),
  );
}

function refusalOf({ value, schema, path }: Subject, { fieldPath, reason }: ValueMap, detail: string): Refusal {
  const steps = Array.from(String(fieldPath ?? '').matchAll(FIELD_STEP), ([, name, quoted]) => (name ?? quoted)!);
  const isShown = typeof value !== 'object' && schema.format !== 'password';
  const lead =
    reason === 'FieldValueRequired'
      ? 'Required value'
      : reason === 'FieldValueForbidden'
        ? 'Forbidden'
        : `${reason === 'FieldValueDuplicate' ? 'Duplicate' : 'Invalid'} value${isShown ? `: ${shown(value)}` : ''}`;
  const whole = [...path, ...steps];
  const key = typeof at(value, ...steps) === 'object' && typeof whole.at(-1) === 'string';
  return refusalAt(whole, `${lead}: ${detail.replace(/\s*\n\s*/g, ' ')}`, { key });
}
