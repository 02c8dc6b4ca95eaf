// Holds a value, after its defaults, to an OpenAPI schema.
// Follows vendor/k8s.io/kube-openapi/pkg/validation/validate/schema.go: SchemaValidator.Validate.
// Follows vendor/k8s.io/kube-openapi/pkg/validation/validate/object_validator.go: objectValidator.Validate.
// Follows vendor/k8s.io/kube-openapi/pkg/validation/validate/schema_props.go: schemaPropsValidator.Validate.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype/validation.go:
//   ValidateListSetsAndMaps.
import { isMap, type Path, type Value, type ValueMap } from '../../../data';
import type { Version } from '../../version';
import { formatPath, type Refusal } from '../refusal';
import type { Validating } from '../validation/root-field';
import type { CustomSchema } from './custom-schema';
import { enumFault, hasType, numberFault, shown, sizeFault, stringFault, typeName } from './keywords';
import { embeddedRefusals } from './metadata';
import { formatTest } from './string-formats';

export function refusalAt(path: Path, words: string, more?: Partial<Refusal>): Refusal {
  return { reason: 'invalid-value', path, message: path.length > 0 ? `${formatPath(path)}: ${words}` : words, ...more };
}

/** The server's type check lets a list through where a string has a format. Keys in it are still unknown fields. */
function passesForFormatted(value: Value, { type, format = '' }: CustomSchema, version: Version): boolean {
  if (type !== 'string' || !Array.isArray(value) || value.some(isMap)) return false;
  return format === 'password' || formatTest(format, version) !== undefined;
}

export class ValueCheck {
  readonly refusals: Refusal[] = [];
  /** A placeholder was let pass. */
  private hasDoubt = false;

  constructor(private readonly options: Validating & { allowsRepeats?: boolean }) {}

  check(value: Value, schema: CustomSchema, path: Path): this {
    const { partial, isUnknown, version } = this.options;
    if (isUnknown(value) || (partial && value === null)) {
      this.hasDoubt = true;
      return this;
    }
    const name = formatPath(path);
    if (!hasType(value, schema) && !passesForFormatted(value, schema, version)) {
      const [actual, expected] = [typeName(value), schema.type ?? 'integer,string'];
      const words = `Invalid value: "${actual}": ${name} in body must be of type ${expected}: "${actual}"`;
      return this.refuse(path, words, { reason: 'wrong-type' });
    }
    const isWhole = !partial || typeof value !== 'object';
    const { length } = this.refusals;
    const unlisted = isWhole ? enumFault(value, schema) : undefined;
    if (unlisted) return this.refuse(path, unlisted, { supported: schema.enum?.filter((choice) => choice !== null) });
    if (value === null) return this;

    if (typeof value === 'string') this.refuse(path, stringFault(value, schema, name, version));
    else if (typeof value === 'number') this.refuse(path, numberFault(value, schema, name));
    else if (typeof value === 'object') {
      if (isWhole) this.refuse(path, sizeFault(value, schema, name), { key: typeof path.at(-1) === 'string' });
      if (isMap(value)) this.checkMap(value, schema, path);
      else this.checkList(value, schema, path);
    }
    for (const branch of schema.branches().allOf) if (this.refusals.length === length) this.check(value, branch, path);
    if (isWhole && this.refusals.length === length) this.checkChoices(value, schema, path);
    return this;
  }

  private checkMap(map: ValueMap, schema: CustomSchema, path: Path): void {
    const keys = Object.keys(map);
    for (const key of keys) {
      const field = schema.field(key);
      const isDirective = this.options.partial && key.startsWith('$');
      // The metadata of a resource is decoded as a built-in type.
      const isDecoded = schema.isResource && key === 'metadata' && !isMap(map[key]);
      if (field && !isDirective && !isDecoded) this.check(map[key]!, field, [...path, key]);
    }
    if (schema.isResource && path.length > 0) this.refusals.push(...embeddedRefusals(map, path, this.options));
    for (const key of schema.required.filter((key) => !Object.hasOwn(map, key))) {
      if (this.options.partial || keys.some(this.options.isUnknown)) this.hasDoubt = true;
      else this.refuse([...path, key], 'Required value', { reason: 'missing-field' });
    }
  }

  private checkList(list: Value[], schema: CustomSchema, path: Path): void {
    const { items, listType } = schema;
    const isUnique = !this.options.partial && !this.options.allowsRepeats && (listType === 'set' || listType === 'map');
    const seen = new Set<string>();
    for (const [index, item] of list.entries()) {
      const { length } = this.refusals;
      if (items) this.check(item, items, [...path, index]);
      if (!isUnique || this.refusals.length > length) continue;
      const identity = schema.identityOf(item);
      if (seen.has(identity) && !this.options.isUnknown(identity) && !this.options.isUnknown(item)) {
        this.refuse([...path, index], `Duplicate value: ${shown(JSON.parse(identity))}`);
      }
      seen.add(identity);
    }
  }

  private checkChoices(value: Value, schema: CustomSchema, path: Path): void {
    const { anyOf, oneOf, not } = schema.branches();
    if (anyOf.length + oneOf.length === 0 && !not) return;
    const attempt = (branch: CustomSchema): ValueCheck => {
      const trial = new ValueCheck(this.options).check(value, branch, path);
      this.hasDoubt ||= trial.hasDoubt;
      return trial;
    };
    const fails = ({ refusals }: ValueCheck): boolean => refusals.length > 0;
    const passes = (trial: ValueCheck): boolean => !fails(trial) && !trial.hasDoubt;
    const refuse = (detail: string, failed: ValueCheck[] = []): void => {
      const reasons = [...new Set(failed.map(({ refusals }) => refusals[0]!.message))].slice(0, 4);
      const advice = reasons.length > 0 ? `Fix one of these: ${reasons.join('; ')}.` : undefined;
      const key = typeof value === 'object' && typeof path.at(-1) === 'string';
      this.refuse(path, `Invalid value: "${formatPath(path)}" must ${detail}`, { key, advice });
    };
    const [any, one] = [anyOf.map(attempt), oneOf.map(attempt)];
    const valid = one.filter(passes).length;
    const onlyOne = 'validate one and only one schema (oneOf). Found';
    if (any.length > 0 && any.every(fails)) refuse('validate at least one schema (anyOf)', any);
    else if (one.length > 0 && one.every(fails)) refuse(`${onlyOne} none valid`, one);
    else if (valid > 1) refuse(`${onlyOne} ${valid} valid alternatives`);
    else if (not && passes(attempt(not))) refuse('not validate the schema (not)');
  }

  private refuse(path: Path, words: string | undefined, more?: Partial<Refusal>): this {
    if (words !== undefined) this.refusals.push(refusalAt(path, words, more));
    return this;
  }
}
