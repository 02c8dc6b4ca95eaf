// Follows pkg/apis/core/validation/validation.go: ValidateTolerations, validateTaintEffect.
import type { Field } from '../field';
import { labelValue, qualifiedName } from '../formats';

export function checkTolerations(tolerations: Field): void {
  for (const toleration of tolerations.items) {
    const [key, value] = [toleration.get('key'), toleration.get('value')];
    const operator = toleration.get('operator');
    key.ifGiven(qualifiedName);
    checkEffect(toleration);
    if (!operator.isEmpty && !operator.oneOf(['Equal', 'Exists'])) continue;
    if (operator.text === 'Exists') {
      if (!value.isEmpty) value.invalid("value must be empty when `operator` is 'Exists'", { against: [operator] });
    } else if (key.isEmpty) {
      operator.invalid('operator must be Exists when `key` is empty, which means "match all values and all keys"');
    } else value.must(labelValue);
  }
}

function checkEffect(toleration: Field): void {
  const effect = toleration.get('effect');
  if (!effect.isEmpty && !effect.oneOf(['NoSchedule', 'PreferNoSchedule', 'NoExecute'])) return;
  if (toleration.get('tolerationSeconds').isSet && effect.text !== 'NoExecute') {
    effect.invalid("effect must be 'NoExecute' when `tolerationSeconds` is set", {
      against: [toleration.get('tolerationSeconds')],
    });
  }
}
