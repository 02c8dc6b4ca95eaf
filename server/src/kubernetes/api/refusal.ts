// A reason why the API server refuses an object, and the path of the field at fault.
// Follows staging/src/k8s.io/apimachinery/pkg/util/validation/field/path.go: Path.String.
import type { Path, Value } from '../../data';

/** One reason why the API server refuses an object. */
export interface Refusal {
  /** Each has its rule. With `unchecked`, Leadline gave up at a limit, and the server may or may not refuse. */
  reason: 'unknown-field' | 'wrong-type' | 'missing-field' | 'invalid-value' | 'immutable-field' | 'unchecked';
  path: Path;
  /** The key is at fault, not its value. */
  key?: boolean;
  /** In the server's words, such as `spec.replicas: Invalid value: -1: must be greater than or equal to 0`. */
  message: string;
  /** The values that would do, if they can be listed. */
  supported?: readonly Value[];
  /** Values that would do and may be what was meant, such as the same name in lower case. */
  suggestions?: readonly Value[];
  /** Of a text that is too long: the length that would do. */
  longest?: number;
  /** The server calls the value invalid, though it only lacks a part. */
  isIncomplete?: boolean;
  /** A sentence of ours, where the server's does not say what to do. */
  advice?: string;
  /** The other fields of the object that this one conflicts with. */
  against?: Path[];
}

/** A path as the server prints it: `spec.containers[0].name`. */
export function formatPath(path: Path): string {
  return path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index === 0 ? step : `.${step}`)).join('');
}
