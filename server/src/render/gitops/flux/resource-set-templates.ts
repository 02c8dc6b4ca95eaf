// A ResourceSet's templates, which are Go's with `<<` and `>>` for braces and a function `inputs`.
import { isDeepStrictEqual } from 'node:util';
import { at, isMap, type Value } from '../../../data';
import { childOf, plain, traced, type Traced } from '../../../provenance/traced';
import { valueOf, type Written } from '../../../provenance/written';
import { readDocument } from '../../../syntax/document';
import { splitDocuments } from '../../../syntax/split';
import { documentsInString } from '../../sources';
import { TemplateError, Untold, type DataMap } from '../argo/go-functions';
import { runTemplate } from '../argo/go-template';
import { changed, UNKNOWN_VALUE } from '../fields';

/** Unless it `isFault`, the operator may well fill the template in. */
export class Unfillable extends Error {
  constructor(
    readonly field: Written,
    readonly reason: string,
    readonly isFault = false,
  ) {
    super(reason);
  }
}

const UNTOLD = 'Leadline cannot work out one of its templates';
const SOLE_INPUT = /^<<-?\s*inputs((?:\.\w+)+)(?:\s*\|\s*(?:\w+|n?indent \d+))*\s*-?>>$/;
/** The operator writes a resource as YAML before it runs it as a template, with quotes only where they are needed. */
const NEEDS_QUOTES = /^[-?:]\s|^[\s,[\]{}#&*!|>'"%@`]|: | #|[\s:]$|\n/;

function run(text: string, inputs: Traced, field: Written): string {
  const asGo = text.replace(/<<((?:"(?:[^"\\]|\\.)*"|[^"])*?)>>|\{/g, (whole, action: string | undefined) => {
    if (action === undefined) return `{{"${whole}"}}`;
    return `{{${action.replace(/"(?:[^"\\]|\\.)*"|(?<![\w.$])inputs\b/g, (word) => (word === 'inputs' ? '$.inputs' : word))}}}`;
  });
  const parameters = { inputs: plain(inputs) as DataMap };
  try {
    return runTemplate(asGo, { parameters, isOpen: false, isStrict: true, standIn: standInFor });
  } catch (error) {
    if (error instanceof Untold) throw new Unfillable(field, UNTOLD);
    if (!(error instanceof TemplateError)) throw error;
    throw new Unfillable(field, `The Flux operator stops at this template: ${error.message}`, true);
  }
}

/** What writes whole lines has no stand-in. */
function standInFor(action: string): string {
  if (/\b(n?indent|\w*oYaml)\b/.test(action)) throw new Untold();
  return UNKNOWN_VALUE;
}

function parsed(text: string, field: Written): Value | undefined {
  const { value, problems } = readDocument(text);
  if (problems.length > 0) throw new Unfillable(field, UNTOLD);
  return value;
}

/** An item of `resources`. */
export function filledResource(resource: Traced, inputs: Traced): Traced {
  return changed(resource, ({ from, content }) => {
    if (content instanceof Map) {
      const keyOf = (key: string): string => (key.includes('<<') ? run(key, inputs, from) : key);
      return { from, content: new Map([...content].map(([key, child]) => [keyOf(key), child])) };
    }
    if (typeof content !== 'string' || !content.includes('<<')) return { from, content };
    const text = run(content, inputs, from);
    const value = NEEDS_QUOTES.test(content) ? text : (at(parsed(`value: ${text}`, from), 'value') ?? null);
    // A value that is one input is shown where that is written.
    const [, path] = SOLE_INPUT.exec(content) ?? [];
    const sole = path === undefined ? undefined : childOf(inputs, ...path.slice(1).split('.'));
    if (sole && isDeepStrictEqual(plain(sole), value)) return sole;
    return changed(traced(from, value), (node) => ({ from, content: node.content }));
  });
}

/** The objects of a `resourcesTemplate`. */
export function filledTemplate({ from, content }: Traced, inputs: Traced): Traced[] {
  const documents = valueOf(from) === content ? documentsInString(from.object, from.path) : [];
  return splitDocuments(run(String(content), inputs, from)).flatMap(({ text }) => {
    const value = parsed(text, from);
    if (!isMap(value)) return [];
    const [object, other] = documents.filter(({ data }) => at(data, 'kind') === value.kind);
    if (object && !other) return traced({ object, path: [] }, value);
    return changed(traced(from, value), (node) => ({ from, content: node.content }));
  });
}
