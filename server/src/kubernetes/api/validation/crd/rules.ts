// A schema's `x-kubernetes-validations`. Their cost is not estimated.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go:
//   ValidateCustomResourceDefinitionOpenAPISchema.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/compilation.go: compileRule.
import { formatPath } from '../../refusal';
import { checkExpression, checkMessageExpression } from '../expressions/check';
import { DYN } from '../expressions/types';
import type { Field } from '../field';
import type { Format } from '../formats';
import { followFieldPath } from './field-path';
import { VALIDATIONS } from './keywords';
import { selfType } from './self-type';

const REASONS = ['FieldValueDuplicate', 'FieldValueForbidden', 'FieldValueInvalid', 'FieldValueRequired'];

/** Before this version `optionalOldSelf` is dropped. */
const OPTIONAL_OLD_SELF = 30;

const hasLineBreak = (text: string): boolean => /[\r\n]/.test(text.trim());

const oneLine: Format = (text) => {
  if (!text.trim()) return 'must be non-empty if specified';
  return hasLineBreak(text) ? 'must not contain line breaks' : undefined;
};

export function checkRuleForms(node: Field): void {
  for (const rule of node.get(VALIDATIONS).items) {
    const [message, fieldPath] = [rule.get('message'), rule.get('fieldPath')];
    rule.get('reason').or('FieldValueInvalid').oneOf(REASONS);
    message.ifGiven(oneLine);
    if (hasLineBreak(rule.get('rule').text)) message.require('message must be specified if rule contains line breaks');
    if (fieldPath.ifGiven(oneLine) && typeof followFieldPath(fieldPath.text, node.value) === 'string') {
      fieldPath.invalid('must be a valid path');
    }
  }
}

/** @param unmatched A list above the node whose items cannot be matched with their old selves. */
export function checkRuleExpressions(node: Field, isRoot: boolean, unmatched: Field | undefined): void {
  for (const rule of node.get(VALIDATIONS).items) {
    const [expression, optional] = [rule.get('rule'), rule.get('optionalOldSelf')];
    const self = selfType(node.value, isRoot);
    const variables = new Map([
      ['self', self],
      ['oldSelf', optional.isTrue ? DYN : self],
    ]);
    const { usedNames } = checkExpression(expression, variables, 'bool', 'rule is not specified');
    checkMessageExpression(rule.get('messageExpression'), variables);
    if (usedNames?.has('oldSelf')) {
      const within = unmatched && formatPath(unmatched.path);
      if (within)
        expression.invalid(`oldSelf cannot be used on the uncorrelatable portion of the schema within ${within}`);
    } else if (usedNames && optional.isSet && node.version >= OPTIONAL_OLD_SELF) {
      optional.invalid('may not be set if oldSelf is not used in rule');
    }
  }
}
