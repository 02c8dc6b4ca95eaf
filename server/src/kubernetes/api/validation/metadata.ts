// Follows staging/src/k8s.io/apimachinery/pkg/api/validation/objectmeta.go: ValidateObjectMetaAccessor,
//   ValidateOwnerReferences, ValidateFinalizers.
// Follows pkg/apis/core/validation/validation.go: validateKubeFinalizerName.
import { checkAnnotations, checkLabels } from './common';
import type { Field } from './field';
import { dnsLabel, pathSegment, qualifiedName, type Format } from './formats';

const LONGEST_PREFIX = 58;
const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];

/** What most built-in kinds ask of a finalizer beyond its form. */
export const standardFinalizer: Format = (text) =>
  text.includes('/') || STANDARD_FINALIZERS.includes(text) || qualifiedName(text)
    ? undefined
    : 'name is neither a standard finalizer name nor is it fully qualified';

/** The name that an object will have, with a stand-in for a random suffix, and the field that it comes from. */
export function finalName(metadata: Field): { field: Field; text: string } {
  const [name, prefix] = [metadata.get('name'), metadata.get('generateName')];
  if (!name.isEmpty || prefix.isEmpty) return { field: name, text: name.text };
  return { field: prefix, text: generated(prefix.text) };
}

const generated = (prefix: string): string => `${prefix.slice(0, LONGEST_PREFIX)}xxxxx`;

function checkName(metadata: Field, format: Format): void {
  const [name, prefix] = [metadata.get('name'), metadata.get('generateName')];
  const { mend, longest } = format;
  const whole: Format = Object.assign((text: string) => format(text) ?? pathSegment(text), { mend, longest });
  if (name.isEmpty && prefix.isEmpty) name.required('name or generateName is required');
  name.ifGiven(whole);
  // The server hides a final dash, and the character before it, behind a letter.
  const asPrefix: Format = (text) => (format === pathSegment ? undefined : format(text.replace(/.-$/s, 'a')));
  prefix.ifGiven((text) => asPrefix(text) ?? (name.isEmpty ? whole(generated(text)) : pathSegment(`${text}x`)));
}

const notEmpty: Format = (text) => (text === '' ? 'must not be empty' : undefined);
const hasVersion: Format = (text) => (/^([^/]*\/)?[^/]+$/.test(text) ? undefined : 'version must not be empty');

function checkOwners(owners: Field[]): void {
  for (const owner of owners) {
    owner.get('apiVersion').must(hasVersion);
    for (const key of ['kind', 'name', 'uid']) owner.get(key).must(notEmpty);
    if (owner.get('kind').text === 'Event' && owner.get('apiVersion').text === 'v1') {
      owner.get('kind').invalid('/v1, Kind=Event is disallowed from being an owner');
    }
  }
  const [first, ...others] = owners.filter((owner) => owner.get('controller').isTrue);
  const title = (owner: Field): string => `${owner.get('kind').text}/${owner.get('name').text}`;
  const keys = ['apiVersion', 'kind', 'name', 'uid', 'blockOwnerDeletion'];
  for (const other of others) {
    // An exact repeat is dropped with a warning.
    if (keys.every((key) => other.get(key).value === first!.get(key).value)) continue;
    const found = `Found "true" in references for ${title(first!)} and ${title(other)}`;
    other.get('controller').invalid(`Only one reference can have Controller set to true. ${found}`);
  }
}

function checkFinalizers(finalizers: Field): void {
  const names = finalizers.items.filter((finalizer) => finalizer.must(qualifiedName)).map(({ text }) => text);
  if (names.includes('orphan') && names.includes('foregroundDeletion')) {
    finalizers.invalid('finalizer orphan and foregroundDeletion cannot be both set');
  }
}

/**
 * The metadata of an object that is created. `uid`, the timestamps and `managedFields` are rewritten by the
 * server, and kubectl clears `resourceVersion`, so none of them is judged.
 */
export function checkMetadata(metadata: Field, nameFormat: Format, namespaced: boolean): void {
  checkName(metadata, nameFormat);
  if (namespaced) metadata.get('namespace').ifGiven(dnsLabel);
  checkLabels(metadata.get('labels'));
  checkAnnotations(metadata.get('annotations'));
  checkOwners(metadata.get('ownerReferences').items);
  checkFinalizers(metadata.get('finalizers'));
}
