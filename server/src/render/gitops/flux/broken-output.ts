// A variable whose value leaves the built text unreadable.
import { stringify } from 'yaml';
import type { Failure } from '../../../model/build';
import { readDocument } from '../../../syntax/document';
import { splitDocuments } from '../../../syntax/split';
import { placeOf } from '../../../provenance/written';
import type { Deployed } from '../deployed';
import { usesIn, type Use, type Variables } from './variables';

const isBroken = (text: string): boolean => readDocument(text).problems.length > 0;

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
