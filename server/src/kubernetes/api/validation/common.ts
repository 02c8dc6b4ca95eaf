// Checks of the small structures that many kinds hold.
// Follows staging/src/k8s.io/apimachinery/pkg/apis/meta/v1/validation/validation.go: ValidateLabels,
//   ValidateLabelSelector.
// Follows staging/src/k8s.io/apimachinery/pkg/api/validation/objectmeta.go: ValidateAnnotations.
// Follows pkg/apis/core/validation/validation.go: ValidatePortNumOrName, ValidateNonnegativeQuantity.
// Follows pkg/apis/apps/validation/validation.go: ValidatePositiveIntOrPercent, IsNotMoreThan100Percent.
import type { Field } from './field';
import { labelValue, percent, portName, qualifiedName, type Format } from './formats';

const ANNOTATION_BYTES = 256 * 1024;
const annotationKey: Format = (text) => qualifiedName(text.toLowerCase());

export const PROTOCOLS = ['SCTP', 'TCP', 'UDP'];

export function checkLabels(labels: Field): void {
  for (const label of labels.entries) {
    label.key.must(qualifiedName);
    label.must(labelValue);
  }
}

export function checkAnnotations(annotations: Field): void {
  for (const annotation of annotations.entries) annotation.key.must(annotationKey);
  // Not through `text`: a placeholder in some annotation is no reason to doubt the rest of the object.
  const bytes = Object.entries(annotations.value ?? {}).reduce(
    (sum, [key, value]) => sum + Buffer.byteLength(key) + Buffer.byteLength(String(value ?? '')),
    0,
  );
  if (bytes > ANNOTATION_BYTES) annotations.refuse(`Too long: may not be more than ${ANNOTATION_BYTES} bytes`);
}

/** @param allowsAnyValue Some kinds do not check the values of `matchExpressions`. */
export function checkLabelSelector(selector: Field, allowsAnyValue = false): void {
  checkLabels(selector.get('matchLabels'));
  for (const requirement of selector.get('matchExpressions').items) {
    const [operator, values] = [requirement.get('operator'), requirement.get('values')];
    if (['In', 'NotIn'].includes(operator.text)) values.require("must be specified when `operator` is 'In' or 'NotIn'");
    else if (!['Exists', 'DoesNotExist'].includes(operator.text)) {
      operator.invalid('not a valid selector operator', { supported: ['In', 'NotIn', 'Exists', 'DoesNotExist'] });
    } else if (!values.isEmpty) values.forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
    requirement.get('key').must(qualifiedName);
    if (!allowsAnyValue) for (const value of values.items) value.must(labelValue);
  }
}

export const checkPortNumber = (port: Field): boolean => port.between(1, 65535);

/** Each of the two checks passes over a value of the other's type. */
export const checkPortNumberOrName = (port: Field): boolean =>
  checkPortNumber(port) && (!port.isSet || port.must(portName));

export const checkCountOrPercent = (field: Field): boolean => field.atLeast(0) && (!field.isSet || field.must(percent));

export function checkAtMostAll(field: Field): void {
  const isPercent = /^\d+%$/.test(field.text);
  if (isPercent && parseInt(field.text) > 100) field.invalid('must not be greater than 100%');
}

export function checkNonNegativeQuantity(quantity: Field): void {
  if (quantity.milli < 0n) quantity.invalid('must be greater than or equal to 0');
}
