// Runs the checks of a built-in kind: those of its metadata, and then its own.
import type { ValueMap } from '../../../data';
import type { Refusal } from '../refusal';
import type { Definition } from '../schema';
import { KIND_CHECKS } from './all';
import { checkBuiltInMetadata } from './built-in-metadata';
import { dnsSubdomain } from './formats';
import { checkMetadata } from './metadata';
import { rootField, type Validating } from './root-field';

/** What the server refuses in the values of a built-in object that is created. */
export function validate(data: ValueMap, { apiVersion, kind, namespaced }: Definition, options: Validating): Refusal[] {
  const group = apiVersion.split('/').at(-2);
  const checks = KIND_CHECKS.get(group ? `${kind}.${group}` : kind);
  // Two runs, so that a placeholder in the metadata leaves the rest sure.
  const [header, object] = [rootField(data, kind, options), rootField(data, kind, options)];
  if (checks && !checks.isQuestion) {
    checkMetadata(header.get('metadata'), checks.nameIn?.(options.version) ?? checks.name ?? dnsSubdomain, namespaced);
    checkBuiltInMetadata(header.get('metadata'), apiVersion, kind);
  }
  checks?.check?.(object);
  return [...header.run.refusals, ...object.run.refusals];
}
