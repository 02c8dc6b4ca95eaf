// Follows staging/src/k8s.io/apiserver/pkg/admission/plugin/cel/compile.go: compiler.CompileCELExpression.
// Follows pkg/apis/admissionregistration/validation/validation.go: validateCELCondition, validateMessageExpression.
import { celSyntaxFault, parseCel } from '../../custom/cel';
import type { Field } from '../field';
import { Inference, type Variables } from './infer';
import { DYN, UNTYPED, type Type } from './types';

export type { Variables };

interface Compiled {
  type: Type;
  fault?: string;
  advice?: string;
  /** Unset if we cannot read the expression. */
  usedNames?: ReadonlySet<string>;
}

function compile({ text, version }: Field, variables: Variables, result?: Type['kind']): Compiled {
  const expr = parseCel(text);
  const inference = new Inference(version);
  const type = expr instanceof Error ? DYN : inference.typeOf(expr, variables);
  const fault = expr instanceof Error ? celSyntaxFault(text) : inference.faults[0];
  if (fault) return { type: DYN, fault: `compilation failed: ${fault}` };
  if (result && type === UNTYPED) {
    const advice = result === 'bool' ? 'Compare it: add `== true`.' : `Convert it: wrap it in \`${result}()\`.`;
    return { type, fault: `must evaluate to ${result} but got dyn`, advice };
  }
  if (result && type.kind !== 'dyn' && type.kind !== result) return { type, fault: `must evaluate to ${result}` };
  return { type, usedNames: expr instanceof Error ? undefined : inference.usedNames };
}

/** A CEL expression that must be given. What we cannot judge passes. */
export function checkExpression(
  expression: Field,
  variables: Variables,
  result?: Type['kind'],
  whenMissing?: string,
): Compiled {
  if (!expression.text.trim()) {
    expression.required(whenMissing);
    return { type: DYN };
  }
  const compiled = compile(expression, variables, result);
  if (compiled.fault) expression.invalid(compiled.fault, { advice: compiled.advice });
  return compiled;
}

export function checkMessageExpression(expression: Field, variables: Variables): void {
  if (expression.isEmpty) return;
  if (expression.text.trim()) checkExpression(expression, variables, 'string');
  else expression.invalid('must be non-empty if specified');
}
