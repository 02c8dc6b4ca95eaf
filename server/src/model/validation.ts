// The API server's validation of one object. It follows from texts alone, so a later run or another thread can tell it.
import type { Path } from '../data';
import type { Version } from '../kubernetes/version';
import type { YamlDocument } from '../syntax/document';
import type { Origin } from './object';

/** An object as it is written. */
export interface ObjectText {
  document: Pick<YamlDocument, 'text'>;
  path: Path;
}

export interface Validation extends ObjectText {
  apiVersion: string;
  kind: string;
  /** A CRD, or else one of the definitions that come with Leadline. */
  definedBy: ObjectText | 'built-in' | 'shipped';
  version: Version;
  versionAssumed: boolean;
  partial: boolean;
  /** It tells which values are yet to be filled in. */
  origin: Pick<Origin, 'type' | 'use' | 'placeholders'>;
}

/** The validations that are known to refuse nothing. */
export interface Passed {
  has(validation: Validation): boolean;
  add(validation: Validation): void;
}
