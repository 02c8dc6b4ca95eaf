// What a version of a definition holds beside its schema.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go:
//   validateCustomResourceDefinitionSpec, validateCustomResourceDefinitionVersion,
//   ValidateCustomResourceColumnDefinition, ValidateCustomResourceDefinitionSubresources,
//   ValidateCustomResourceSelectableFields.
import { stringAt } from '../../../../data';
import { mustBeUnique, type Field } from '../field';
import { dns1035Label, type Format } from '../formats';
import { followFieldPath } from './field-path';

const COLUMN_TYPES = ['boolean', 'date', 'integer', 'number', 'string'];
const COLUMN_FORMATS = ['byte', 'date', 'date-time', 'double', 'float', 'int32', 'int64', 'password'];
const SELECTABLE_TYPES = ['string', 'boolean', 'integer'];

/** Before this version `selectableFields` is dropped. */
const SELECTABLE_FIELDS = 31;

const jsonPath: Format = (text) => (text.startsWith('.') ? undefined : 'must be a simple json path starting with .');
jsonPath.mend = (text) => [`.${text.replace(/^\$\.?/, '')}`];

const pathUnder =
  (...roots: string[]): Format =>
  (text) => {
    if (roots.some((root) => text.startsWith(`${root}.`))) return undefined;
    return jsonPath(text) ?? `should be a json path under ${roots.length > 1 ? 'either ' : ''}${roots.join(' or ')}`;
  };

const warningText: Format = (text) => {
  if (text === '') return 'must not be an empty string';
  if (Buffer.byteLength(text) > 256) return 'must be <= 256 characters long';
  const index = text.search(/[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u);
  if (index < 0) return undefined;
  return `must only contain printable UTF-8 characters; non-printable character found at index ${index}`;
};

function checkChoice(field: Field, supported: string[]): void {
  const words = `must be one of ${supported.join(',')}`;
  if (field.isEmpty) field.required(words, { supported });
  else if (!supported.includes(field.text)) field.invalid(words, { supported });
}

function checkColumn(column: Field): void {
  column.get('name').require();
  checkChoice(column.get('type'), COLUMN_TYPES);
  if (!column.get('format').isEmpty) checkChoice(column.get('format'), COLUMN_FORMATS);
  if (column.get('jsonPath').require()) column.get('jsonPath').must(jsonPath);
}

function checkScale(scale: Field): void {
  const [wanted, actual] = [scale.get('specReplicasPath'), scale.get('statusReplicasPath')];
  if (wanted.require()) wanted.must(pathUnder('.spec'));
  if (actual.require()) actual.must(pathUnder('.status'));
  scale.get('labelSelectorPath').ifGiven(pathUnder('.spec', '.status'));
}

function checkSelectableFields(fields: Field, schema: Field): void {
  const paths = fields.items.map((field) => field.get('jsonPath')).filter((path) => path.require());
  for (const path of paths) {
    const found = path.text.includes('[') ? 'array notation is not allowed' : followFieldPath(path.text, schema.value);
    if (typeof found === 'string') path.invalid(`is an invalid path: ${found}`);
    else if (path.text.split('.')[1] === 'metadata') path.invalid('must not point to fields in metadata');
    else if (!SELECTABLE_TYPES.includes(stringAt(found.schema, 'type') ?? '')) {
      path.invalid(
        'must point to a field of type string, boolean or integer. Enum string fields and strings with formats are allowed.',
      );
    }
  }
  mustBeUnique(paths);
  fields.atMostItems(8);
}

function checkVersion(version: Field): void {
  const [warning, scale] = [version.get('deprecationWarning'), version.get('subresources', 'scale')];
  if (warning.isSet && warning.must(warningText) && !version.get('deprecated').isTrue) {
    warning.invalid('can only be set for deprecated versions');
  }
  if (scale.isSet) checkScale(scale);
  version.get('additionalPrinterColumns').items.forEach(checkColumn);
  const schema = version.get('schema', 'openAPIV3Schema');
  if (!schema.isSet) schema.required();
  else if (version.version >= SELECTABLE_FIELDS) checkSelectableFields(version.get('selectableFields'), schema);
}

export function checkVersions(versions: Field): void {
  const oneStorage = 'must have exactly one version marked as storage version';
  const [first, second] = versions.items.map((version) => version.get('storage')).filter(({ isTrue }) => isTrue);
  if (!first) versions.invalid(oneStorage);
  second?.invalid(oneStorage);
  const seen = new Set<string>();
  for (const name of versions.items.map((version) => version.get('name'))) {
    if (name.must(dns1035Label) && seen.has(name.text)) name.invalid('must contain unique version names');
    seen.add(name.text);
  }
  versions.items.forEach(checkVersion);
}
