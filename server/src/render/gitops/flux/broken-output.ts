// What stops Flux when it fills in variables: text that it cannot parse, or a value that leaves broken YAML.
import { stringify } from 'yaml';
import type { Failure, Rendering } from '../../../model/build';
import { identityOf } from '../../../model/identity';
import { readDocument } from '../../../syntax/document';
import { splitDocuments } from '../../../syntax/split';
import { below, placeOf, valueOf } from '../../../provenance/written';
import type { Deployed } from '../deployed';
import { parse, Unparsable } from './envsubst';
import { stringsIn, substitutedDocuments, usesIn, VALID_NAME, type Use, type Variables } from './variables';

const isBroken = (text: string): boolean => readDocument(text).problems.length > 0;

/** @param objects Before substitution, as is `output`. */
export function unparsableIn(
  variables: Variables,
  objects: readonly Deployed[],
  output: string,
): Rendering | undefined {
  if (!variables.isSurelyInUse || objects.length === 0) return undefined;
  // Flux stops at such a name first, and its uses are mended with it.
  if (![...variables.values.keys()].every((name) => VALID_NAME.test(name))) return undefined;
  const [first] = substitutedDocuments(output).flatMap((text) => {
    const error = parse(text);
    return error instanceof Unparsable ? { error, text } : [];
  });
  if (!first) return undefined;
  const facts = objects.flatMap((object) =>
    stringsIn(object).flatMap(({ from, text }) => {
      const error = parse(text);
      if (!(error instanceof Unparsable)) return [];
      const { reason, span } = error;
      const written = object.identity.kind === 'Secret' ? undefined : text.slice(span.start, span.end);
      const data = { from, reason, written, span: valueOf(from) === text ? span : undefined };
      return { name: 'unparsableVariable', data } as const;
    }),
  );
  const failure = `Flux cannot parse a variable, so it stops: "${first.error.reason}"`;
  if (facts.length > 0) return { failure, facts };
  // It stands in a key.
  const { kind, name } = identityOf(readDocument(first.text).value);
  const object =
    objects.find(({ identity }) => identity.kind === kind && name.startsWith(identity.name)) ?? objects[0]!;
  return { failure, place: placeOf(below(object.written, 'metadata', 'name')) };
}

/** @param objects Before substitution, as is `output`. */
export function brokenBy(variables: Variables, objects: readonly Deployed[], output: string): Failure | undefined {
  const breaks = ({ text, name }: Use): boolean =>
    variables.values.get(name) !== undefined && isBroken(variables.inText(stringify({ text }, { lineWidth: 0 })));
  const use = variables.isInUse ? objects.flatMap(usesIn).find(breaks) : undefined;
  // Kustomize may have put quotes where the text above has none.
  if (!use || !splitDocuments(variables.inOutput(output)).some(({ text }) => isBroken(text))) return undefined;
  return {
    failure: `With the value of ${use.name} this is not valid YAML, so Flux stops. Kustomize drops the quotes here before Flux fills it in`,
    place: placeOf(use.from),
  };
}
