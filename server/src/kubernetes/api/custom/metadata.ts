// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/registry/customresource/validator.go:
//   customResourceValidator.Validate.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta/validation.go:
//   validateEmbeddedResource.
import { isMap, type Path, type ValueMap } from '../../../data';
import { formatPath, type Refusal } from '../refusal';
import { dns1035Label, dnsSubdomain, pathSegment, type Format } from '../validation/formats';
import { checkMetadata } from '../validation/metadata';
import { rootField, type Validating } from '../validation/root-field';

/** Moves a refusal that counts from an inner object to that object's place. */
export function under(base: Path, refusal: Refusal): Refusal {
  if (base.length === 0) return refusal;
  const start = /^(unknown field ")?(?=metadata|apiVersion|kind)/;
  const message = refusal.message.replace(start, (lead) => `${lead}${formatPath(base)}.`);
  return { ...refusal, path: [...base, ...refusal.path], message };
}

export function metadataRefusals(data: ValueMap, namespaced: boolean, options: Validating): Refusal[] {
  const root = rootField(data, '', options);
  checkMetadata(root.get('metadata'), dnsSubdomain, namespaced);
  return root.run.refusals;
}

const groupVersion: Format = (text) => (/\/.*\//.test(text) ? `unexpected GroupVersion string: ${text}` : undefined);

const kindName: Format = (text) => {
  const fault = dns1035Label(text.toLowerCase());
  return fault && `may have mixed case, but should otherwise match: ${fault}`;
};

/** An object inside a custom resource needs a type, but no name. */
export function embeddedRefusals(data: ValueMap, path: Path, options: Validating): Refusal[] {
  const metadata = isMap(data.metadata) ? data.metadata : {};
  const root = rootField({ ...data, metadata: { ...metadata, name: metadata.name || 'unnamed' } }, '', options);
  for (const [key, format] of [['apiVersion', groupVersion] as const, ['kind', kindName] as const]) {
    const field = root.get(key);
    if (field.isSet && typeof data[key] !== 'string') field.invalid('must be a string');
    else if (field.require()) field.must(format);
  }
  checkMetadata(root.get('metadata'), pathSegment, true);
  return root.run.refusals.map((refusal) => under(path, refusal));
}
