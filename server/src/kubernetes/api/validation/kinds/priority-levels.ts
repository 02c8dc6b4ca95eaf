// Follows pkg/apis/flowcontrol/validation/validation.go: ValidatePriorityLevelConfiguration,
//   ValidateLimitedPriorityLevelConfiguration, ValidatePriorityLevelQueuingConfiguration.
import type { Field } from '../field';
import { defineKinds } from '../kind-checks';

const MOST_QUEUES = 10_000_000;
const HASH_BITS = 60;
const POSITIVE = 'must be positive';

function checkQueuing(queuing: Field): void {
  const [queues, hand] = [queuing.get('queues').orEmpty(64), queuing.get('handSize').orEmpty(8)];
  queuing.get('queueLengthLimit').orEmpty(50).atLeast(1, POSITIVE);
  const hasQueues =
    queues.atLeast(1, POSITIVE) && queues.between(1, MOST_QUEUES, `must not be greater than ${MOST_QUEUES}`);
  if (!hand.atLeast(1, POSITIVE) || !hasQueues) return;
  if (hand.number > queues.number)
    hand.invalid(`should not be greater than queues (${queues.number})`, { against: [queues] });
  else if (Math.log2(queues.number) * hand.number > HASH_BITS) {
    hand.invalid(
      `required entropy bits of deckSize ${queues.number} and handSize ${hand.number} should not be greater than ${HASH_BITS}`,
    );
  }
}

function checkShares(level: Field): void {
  level.get('nominalConcurrencyShares').atLeast(0, 'must be a non-negative integer');
  level.get('lendablePercent').between(0, 100);
}

function checkLimited(level: Field): void {
  const limited = level.get('spec', 'limited');
  checkShares(limited);
  const shares = limited.get('nominalConcurrencyShares');
  // The beta versions take 0 as absent.
  if (level.get('apiVersion').text.endsWith('/v1') && level.version < 30 && shares.value === 0)
    shares.invalid(POSITIVE);
  limited.get('borrowingLimitPercent').atLeast(0, 'if specified, must be a non-negative integer');
  const [type, queuing] = [limited.get('limitResponse', 'type'), limited.get('limitResponse', 'queuing')];
  if (!type.oneOf(['Queue', 'Reject'])) return;
  if (type.text === 'Reject') {
    if (queuing.isSet) queuing.forbidden('must be nil if limited.limitResponse.type is not Limited');
  } else if (queuing.isSet) checkQueuing(queuing);
  else queuing.required('must not be empty if limited.limitResponse.type is Limited');
}

function checkPriorityLevel(level: Field): void {
  const [type, limited, exempt] = [
    level.get('spec', 'type'),
    level.get('spec', 'limited'),
    level.get('spec', 'exempt'),
  ];
  if (!type.oneOf(['Exempt', 'Limited'])) return;
  if (type.text === 'Exempt') {
    if (limited.isSet) limited.forbidden('must be nil if the type is not Limited');
    checkShares(exempt);
  } else {
    if (exempt.isSet) exempt.forbidden('must be nil if the type is Limited');
    if (limited.isSet) checkLimited(level);
    else limited.required('must not be empty when type is Limited');
  }
  if ((type.text === 'Exempt') !== (level.get('metadata', 'name').text === 'exempt')) {
    type.invalid("must be 'Exempt' if and only if `name` is 'exempt'");
  }
}

export default defineKinds({
  'PriorityLevelConfiguration.flowcontrol.apiserver.k8s.io': { check: checkPriorityLevel },
});
