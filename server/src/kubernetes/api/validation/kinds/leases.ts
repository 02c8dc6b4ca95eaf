// Follows pkg/apis/coordination/validation/validation.go: ValidateLease, ValidateLeaseSpec.
import type { Field } from '../field';
import { defineKinds } from '../kind-checks';

/** `strategy` and `preferredHolder` are dropped: their feature gate is off by default. */
function checkLease(lease: Field): void {
  lease.get('spec', 'leaseDurationSeconds').or(1).atLeast(1, 'must be greater than 0');
  lease.get('spec', 'leaseTransitions').atLeast(0);
}

export default defineKinds({ 'Lease.coordination.k8s.io': { check: checkLease } });
