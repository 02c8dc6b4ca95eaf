// A thread that validates objects before the main one comes to them.
import { workerData } from 'node:worker_threads';
import { mapAt, type ValueMap } from '../data';
import { builtInDefinition } from '../kubernetes/api/built-in';
import { definitionsIn } from '../kubernetes/api/custom/definition';
import { validateCustom } from '../kubernetes/api/custom/validate';
import { decode } from '../kubernetes/api/decode';
import { validate } from '../kubernetes/api/validation/validate';
import { perObject } from '../model/caching';
import type { ObjectText, Validation } from '../model/validation';
import { unknownIn } from '../predictions/api/extent';
import { readDocument } from '../syntax/document';
import { STATE, type Share } from './validation-share';

const valueOf = perObject(({ text }: ObjectText['document']) => readDocument(text).value);
const dataOf = ({ document, path }: ObjectText): ValueMap => mapAt(valueOf(document), ...path) ?? {};
const definitionsOf = perObject(definitionsIn);

function passes(validation: Validation): boolean {
  const { apiVersion, kind, definedBy, version, versionAssumed, partial } = validation;
  const [data, options] = [dataOf(validation), { version, versionAssumed, partial, isUnknown: unknownIn(validation) }];
  if (typeof definedBy === 'string') {
    const definition = builtInDefinition(apiVersion, kind)!;
    return decode(data, definition.schema, options).length === 0 && validate(data, definition, options).length === 0;
  }
  const definition = definitionsOf(dataOf(definedBy)).find((each) => each.apiVersion === apiVersion)!;
  return validateCustom(data, definition, options).length === 0;
}

const { validations, states } = workerData as Share;
// From the end, so that it meets the main thread only once.
for (let validation; (validation = validations.pop());) {
  const index = validations.length;
  if (Atomics.load(states, index) === STATE.open && passes(validation)) Atomics.store(states, index, STATE.passed);
}
