// Compiles and runs an expression. Whatever the library cannot do gives no outcome, never a refusal.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/compilation.go: compileRule.
import type { CelError, CelInput } from '@bufbuild/cel';
import QuickLRU from 'quick-lru';
import { parseCel } from './cel';
import { kubernetesFunctions } from './cel-functions';
import { FAILURE } from './cel-library';
import { Lowering } from './cel-lowering';
import { cel, celExtensions, once } from '../../../libraries';

export interface Budget {
  left: number;
}

export interface Outcome {
  value?: unknown;
  /** The server fails to evaluate it too, with these words. */
  failure?: string;
}

export interface Program {
  /** The names of the fields that it reads. */
  fields: ReadonlySet<string>;
  run(variables: Record<string, CelInput>, budget: Budget): Outcome;
}

let budget: Budget = { left: 0 };

const environment = once(() => {
  const { celEnv, celFunc, CelScalar, isCelList, isCelMap } = cel();
  const charge = celFunc('__charge__', [CelScalar.DYN], CelScalar.DYN, (value) => {
    if (isCelList(value) || isCelMap(value)) budget.left -= value.size;
    else if (typeof value === 'string' || value instanceof Uint8Array) budget.left -= value.length / 100;
    if (budget.left < 0) throw new Error('too much work');
    return value;
  });
  return celEnv({ funcs: [...celExtensions().strings, ...kubernetesFunctions(), charge] });
});

function failureOf({ message, cause }: CelError): string | undefined {
  // Of several errors, one that is only ours may hide a value that would have decided the rule.
  if (Array.isArray(cause) && !cause.every(failureOf)) return undefined;
  if (message.startsWith(FAILURE)) return message.slice(FAILURE.length);
  if (message.startsWith('field not found: ')) return message.replace('field not found', 'no such key');
  return /^index (-?\d+) out of bounds \[/.exec(message)?.[1]?.replace(/^/, 'index out of bounds: ');
}

function build(expression: string, isOldSelfOptional: boolean): Program | undefined {
  const parsed = parseCel(expression);
  if (parsed instanceof Error) return undefined;
  const lowering = new Lowering(isOldSelfOptional);
  const evaluate = cel().plan(environment(), lowering.lower(parsed));
  return {
    fields: lowering.fields,
    run(variables, given) {
      budget = given;
      const result = evaluate(variables);
      if (given.left < 0) return {};
      return cel().isCelError(result) ? { failure: failureOf(result) } : { value: result };
    },
  };
}

const programs = new QuickLRU<string, Program | undefined>({ maxSize: 2000 });

export function compile(expression: string, isOldSelfOptional: boolean): Program | undefined {
  const key = `${isOldSelfOptional} ${expression}`;
  if (!programs.has(key)) {
    // Outside the `try`, so that a library that does not load is not passed over.
    environment();
    try {
      programs.set(key, build(expression, isOldSelfOptional));
    } catch {
      programs.set(key, undefined);
    }
  }
  return programs.get(key);
}
