// Follows pkg/apis/node/validation/validation.go: ValidateRuntimeClass, validateScheduling, validateTolerations.
import { checkLabels } from '../common';
import { mustBeUnique, type Field } from '../field';
import { dnsLabel } from '../formats';
import { defineKinds } from '../kind-checks';
import { checkOverhead } from '../pod/resources';
import { checkTolerations } from '../pod/tolerations';

/** Two that differ only in their seconds are the same. */
const meaningOf = (toleration: Field): string =>
  JSON.stringify(['key', 'operator', 'value', 'effect'].map((key) => toleration.get(key).text));

function checkRuntimeClass(runtimeClass: Field): void {
  runtimeClass.get('handler').must(dnsLabel);
  checkLabels(runtimeClass.get('scheduling', 'nodeSelector'));
  const tolerations = runtimeClass.get('scheduling', 'tolerations');
  checkTolerations(tolerations);
  mustBeUnique(tolerations.items, meaningOf);
  checkOverhead(runtimeClass.get('overhead', 'podFixed'));
}

export default defineKinds({ 'RuntimeClass.node.k8s.io': { check: checkRuntimeClass } });
