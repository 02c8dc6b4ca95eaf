// The OpenAPI keywords that judge one value by itself, in the server's words.
// Follows vendor/k8s.io/kube-openapi/pkg/validation/validate/type.go: typeValidator.Validate.
// Follows vendor/k8s.io/kube-openapi/pkg/validation/validate/validator.go: basicCommonValidator.Validate,
//   stringValidator.Validate, numberValidator.Validate.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/validation/validation.go:
//   kubeOpenAPIResultToFieldErrors.
import { isMap, type Value } from '../../../data';
import type { Version } from '../../version';
import { canonical, type CustomSchema } from './custom-schema';
import { matchesRegex } from './regex';
import { formatTest } from './string-formats';

const LONGEST_VALUE = 120;

export function shown(value: Value): string {
  const text = JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

export function typeName(value: Value): string {
  if (typeof value === 'number') return Number.isInteger(value) && Math.abs(value) <= 2 ** 63 ? 'integer' : 'number';
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

export function hasType(value: Value, { type, format, isNullable }: CustomSchema): boolean {
  const actual = typeName(value);
  if (value === null && isNullable) return true;
  if (format === 'int-or-string' && !type) return actual === 'integer' || actual === 'string';
  return !type || type === actual || (type === 'number' && actual === 'integer');
}

export function enumFault(value: Value, { enum: choices }: CustomSchema): string | undefined {
  if (!choices) return undefined;
  const isListed =
    typeof value === 'object' ? choices.map(canonical).includes(canonical(value)) : choices.includes(value);
  if (isListed && value !== null) return undefined;
  const listed = choices.map((choice) => JSON.stringify(typeof choice === 'string' ? choice : JSON.stringify(choice)));
  return `Unsupported value: ${shown(value)}: supported values: ${listed.join(', ')}`;
}

/** @param name The field's path, which the server repeats. */
export function stringFault(text: string, schema: CustomSchema, name: string, version: Version): string | undefined {
  const { format, keywords } = schema;
  const value = format === 'password' ? '' : `${shown(text)}: `;
  const invalid = (detail: string): string => `Invalid value: ${value}${name} in body ${detail}`;
  const [least, most] = [schema.limit('minLength'), schema.limit('maxLength')];
  if (most !== undefined && text.length > most && [...text].length > most) {
    return `Too long: may not be more than ${most} ${most === 1 ? 'byte' : 'bytes'}`;
  }
  if (least && [...text.slice(0, 2 * least)].length < least) return invalid(`should be at least ${least} chars long`);
  const { pattern } = keywords;
  if (typeof pattern === 'string' && matchesRegex(pattern, text) === false) return invalid(`should match '${pattern}'`);
  if (format && formatTest(format, version)?.(text) === false)
    return invalid(`must be of type ${format}: ${shown(text)}`);
  return undefined;
}

export function numberFault(value: number, schema: CustomSchema, name: string): string | undefined {
  const invalid = (detail: string): string => `Invalid value: ${value}: ${name} in body should be ${detail}`;
  const [least, most, factor] = ['minimum', 'maximum', 'multipleOf'].map((keyword) => {
    const limit = schema.limit(keyword);
    // The server compares a whole number with the whole part of a limit.
    return limit !== undefined && Number.isInteger(value) ? Math.trunc(limit) : limit;
  });
  const [isAbove, isBelow] = [schema.keywords.exclusiveMinimum === true, schema.keywords.exclusiveMaximum === true];
  if (least !== undefined && (isAbove ? value <= least : value < least)) {
    return invalid(`greater than ${isAbove ? '' : 'or equal to '}${least}`);
  }
  if (most !== undefined && (isBelow ? value >= most : value > most)) {
    return invalid(`less than ${isBelow ? '' : 'or equal to '}${most}`);
  }
  const times = factor ? value / factor : 0;
  return Math.abs(times - Math.round(times)) > 1e-6 ? invalid(`a multiple of ${factor}`) : undefined;
}

export function sizeFault(value: object, schema: CustomSchema, name: string): string | undefined {
  const [keyword, noun] = isMap(value) ? ['Properties', 'properties'] : ['Items', 'items'];
  const [least = 0, most = Infinity] = [schema.limit(`min${keyword}`), schema.limit(`max${keyword}`)];
  const size = Object.keys(value).length;
  if (size > most) return `Too many: ${size}: must have at most ${most} ${most === 1 ? 'item' : 'items'}`;
  return size < least ? `Invalid value: ${size}: ${name} in body should have at least ${least} ${noun}` : undefined;
}
