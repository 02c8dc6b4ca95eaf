// A helmfile.yaml.gotmpl whose actions only look things up. Those can be filled in without running anything.
import type { Skip } from '../../model/build';
import type { Files } from '../../model/files';
import { childOf, type Traced } from '../../provenance/traced';
import { placeOf } from '../../provenance/written';
import { readDocument } from '../../syntax/document';
import { MASKED_ACTION } from '../../syntax/templates';
import { at } from '../../data';
import { changed } from '../gitops/fields';
import { documentsOf } from '../sources';
import { skipAt, stateValuesOf, TEMPLATE_ACTION } from './state';

/** Such a value cannot change the shape of the YAML around it. */
const PLAIN = /^\w([\w./@-]|:(?=\w))*$/;
const UNFILLED = 'a lookup in its template has no plain value in the environment, or stands outside a value';

export interface StateInEnvironment {
  state: Traced;
  stateValues: Traced;
}

/** The state as helmfile reads it in one environment. */
export function inEnvironment(
  files: Files,
  uri: string,
  written: Traced,
  environment: string,
): StateInEnvironment | Skip {
  const isTemplate = uri.endsWith('.gotmpl');
  const withoutValues = isTemplate ? filledIn(files, uri, written, environment).state : written;
  const stateValues = stateValuesOf(files, uri, withoutValues, environment);
  if ('skipped' in stateValues) return stateValues;
  if (!isTemplate) return { state: written, stateValues };
  const { state, unfilled } = filledIn(files, uri, written, environment, stateValues);
  return unfilled ? skipAt(unfilled, UNFILLED) : { state, stateValues };
}

function filledIn(
  files: Files,
  uri: string,
  written: Traced,
  environment: string,
  stateValues?: Traced,
): { state: Traced; unfilled?: Traced } {
  const text = files.text(uri) ?? '';
  // Each document is a template of its own, which sees only the values of those before it.
  const { piece } =
    documentsOf(files, uri).findLast(({ data }) => at(data, 'environments') ?? at(data, 'values')) ?? {};
  const valuesFrom = piece ? piece.offset + piece.text.length : 0;
  const left = new Set(Array.from(text.matchAll(TEMPLATE_ACTION), ({ index }) => index));
  let unfilled: Traced | undefined;
  const state = changed(written, (node) => {
    const { content, from } = node;
    if (typeof content !== 'string' || !(content.includes('{{') || content.search(MASKED_ACTION) >= 0)) return node;
    const { start = 0, end = 0 } = placeOf(from) ?? {};
    let isKnown = text.slice(start, end).includes('{{');
    const filled = text.slice(start, end).replace(TEMPLATE_ACTION, (_, escaped?: string, keys?: string, index = 0) => {
      left.delete(start + index);
      if (escaped) return escaped;
      const seen = start < valuesFrom ? undefined : stateValues;
      const value = keys ? childOf(seen, ...keys.slice(1).split('.'))?.content : environment;
      isKnown &&= value !== undefined && typeof value !== 'object' && PLAIN.test(String(value));
      return isKnown ? String(value) : '';
    });
    const { value, isTemplate, problems } = readDocument(`value: ${filled}`);
    const result = at(value, 'value');
    if (isKnown && !isTemplate && problems.length === 0 && result !== undefined && typeof result !== 'object')
      return { from, content: result };
    unfilled ??= node;
    return node;
  });
  return { state, unfilled: unfilled ?? (left.size > 0 ? written : undefined) };
}
