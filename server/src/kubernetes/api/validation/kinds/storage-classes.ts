// Follows pkg/apis/storage/validation/validation.go: ValidateStorageClass, validateAllowedTopologies,
//   ValidateVolumeAttributesClass.
import { mustBeUnique, type Field } from '../field';
import { qualifiedName, type Format } from '../formats';
import { defineKinds } from '../kind-checks';

const MOST_PARAMETERS = 512;
const PARAMETER_BYTES = 256 * 1024;

const provisionerName: Format = (text) => qualifiedName(text.toLowerCase());
const notEmpty: Format = (text) => (text ? undefined : 'field can not be empty.');

function checkParameters(parameters: Field): void {
  const { entries } = parameters;
  for (const { key } of entries) key.must(notEmpty);
  // Not through `text`: parameters often hold placeholders.
  const bytes = Buffer.byteLength(
    Object.entries(parameters.value ?? {})
      .flat()
      .join(''),
  );
  if (entries.length > MOST_PARAMETERS) parameters.atMostItems(MOST_PARAMETERS);
  else if (bytes > PARAMETER_BYTES) parameters.refuse(`Too long: may not be more than ${PARAMETER_BYTES} bytes`);
}

function checkTopology(expressions: Field): void {
  // The server compares each term with an empty one.
  if (expressions.isEmpty)
    expressions.refuse('Duplicate value: ""', { advice: 'A term needs at least one expression.' });
  const keys = expressions.items.map((expression) => expression.get('key'));
  for (const key of keys) key.must(qualifiedName);
  for (const expression of expressions.items) {
    if (expression.get('values').require()) mustBeUnique(expression.get('values').items, ({ text }) => text);
  }
  mustBeUnique(keys);
}

/** The same for two terms that differ only in order. */
function meaningOf(expressions: Field): string {
  const texts = (list: Field): string[] => list.items.map(({ text }) => text).sort();
  return JSON.stringify(expressions.items.map((item) => [item.get('key').text, texts(item.get('values'))]).sort());
}

function checkStorageClass(storageClass: Field): void {
  if (storageClass.get('provisioner').require()) storageClass.get('provisioner').must(provisionerName);
  checkParameters(storageClass.get('parameters'));
  storageClass.get('reclaimPolicy').orEmpty('Delete').oneOf(['Delete', 'Retain']);
  storageClass.get('volumeBindingMode').or('Immediate').oneOf(['Immediate', 'WaitForFirstConsumer']);
  const terms = storageClass.get('allowedTopologies').items.map((term) => term.get('matchLabelExpressions'));
  terms.forEach(checkTopology);
  mustBeUnique(
    terms.filter(({ isEmpty }) => !isEmpty),
    meaningOf,
  );
}

function checkAttributesClass(attributes: Field): void {
  if (attributes.get('driverName').require()) attributes.get('driverName').must(provisionerName);
  const parameters = attributes.get('parameters');
  if (parameters.require('must contain at least one key/value pair')) checkParameters(parameters);
}

export default defineKinds({
  'StorageClass.storage.k8s.io': { check: checkStorageClass },
  'VolumeAttributesClass.storage.k8s.io': { check: checkAttributesClass },
});
