// Starts the validation of one object, and says which of its values are secret.
import type { Path, ValueMap } from '../../../data';
import { Field, type Run } from './field';
import type { Decoding } from '../decode';

export function isSecretValue(kind: string, [first]: Path): boolean {
  return kind === 'Secret' && (first === 'data' || first === 'stringData');
}

export function rootField(data: ValueMap, kind: string, { version, isUnknown, partial }: Validating): Field {
  const isSecret = (path: Path): boolean => isSecretValue(kind, path);
  const run: Run = { kind, version, refusals: [], isUnknown, isSecret, isUnsure: partial };
  return new Field(run, data);
}

export interface Validating extends Decoding {
  /** What the object leaves out is unknown. */
  partial: boolean;
}
