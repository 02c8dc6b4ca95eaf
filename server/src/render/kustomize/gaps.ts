// Takes out of an overlay what works on a part that is missing, so that kustomize can build the rest.
import { dirname } from 'node:path';
import { GENERATED_SUFFIX } from '../../kubernetes/generated-names';
import type { Failure } from '../../model/build';
import type { Files } from '../../model/files';
import { identityOf } from '../../model/identity';
import { fileUri } from '../../model/uris';
import { itemsOf, placeOf, setting, textOf, type Written } from '../../provenance/written';
import { readDocument } from '../../syntax/document';
import { splitDocuments, type Piece } from '../../syntax/split';
import { kustomizationAt } from './kustomization';
import { replacementsIn } from './replacements';
import { keyOf } from './resource';
import type { Rewritten } from './rewritten';
import { SimulatedBuild, type OpenLayer } from './simulated-build';
import { selectedBy } from './targets';

/** Returns the keys of the objects that a replacement would have filled in, whose fields are therefore unknown. */
export function closeGaps(rewritten: Rewritten, top: string): Set<string> {
  const selectors: Written[] = [];
  for (;;) {
    const { files } = rewritten;
    const build = new SimulatedBuild(files, top);
    for (const layer of build.openLayers) selectors.push(...takeOut(rewritten, files, layer));
    if (rewritten.files !== files) continue;
    const unfilled = selectors.flatMap((select) => selectedBy(select, build.resources, ({ earlier }) => earlier));
    return new Set(unfilled.map(({ identity }) => keyOf(identity)));
  }
}

/** Returns the `select` of each replacement that it takes out. */
function takeOut(rewritten: Rewritten, files: Files, { path, buildErrors }: OpenLayer): Written[] {
  const kustomization = kustomizationAt(files, path)!;
  const isOwn = ({ object }: Written): boolean => object.origin.uri === fileUri(path) && !object.host;
  // A variable that is not declared stays as it is written, and no rule judges that.
  rewritten.drop(path, setting(kustomization, 'vars').path);
  for (const { type, at } of buildErrors) {
    if (!isOwn(at)) continue;
    const entry = { ...at, path: at.path.slice(0, 2) };
    const isChange = /^(merge|replace)$/.test(textOf(entry, 'behavior'));
    if (type === 'replicas' || (type === 'generator' && isChange)) rewritten.drop(path, entry.path);
  }
  for (const { at, entry } of buildErrors) {
    if (!entry || !isOwn(entry) || isOwn(at)) continue;
    if (patchesBeside(files, at).length === 1) rewritten.drop(path, entry.path);
    // Of several in one text, only the last goes in this round.
    else blank(rewritten, files, path, at);
  }

  if (!buildErrors.some(({ type }) => type === 'replacement')) return [];
  rewritten.drop(path, setting(kustomization, 'replacements').path);
  return replacementsIn({ files, folder: dirname(path) }, kustomization)
    .flatMap((replacement) => itemsOf(replacement, 'targets'))
    .map((target) => setting(target, 'select'));
}

const textAround = (files: Files, { object }: Written): string =>
  object.host ? textOf(object.host) : (files.text(object.origin.uri) ?? '');

/** The documents of the file or string that holds a patch. */
const patchesBeside = (files: Files, patch: Written): Piece[] =>
  splitDocuments(textAround(files, patch)).filter(({ text }) => readDocument(text).value);

/** The other patches of its file keep their places. */
function blank(rewritten: Rewritten, files: Files, kustomization: string, patch: Written): void {
  const { host, piece, origin } = patch.object;
  const whole = textAround(files, patch);
  const { offset, text } = host ? splitDocuments(whole)[host.document ?? 0]! : piece;
  const rest = whole.slice(0, offset) + text.replace(/\S/g, ' ') + whole.slice(offset + text.length);
  if (host) rewritten.setString(kustomization, host.path, rest);
  else rewritten.setText(origin.uri, rest);
}

export function withoutObjects(output: string, keys: ReadonlySet<string>): string {
  if (keys.size === 0) return output;
  const isKept = (text: string): boolean => {
    const identity = identityOf(readDocument(text).value);
    return ![identity.name, identity.name.replace(GENERATED_SUFFIX, '')].some((name) =>
      keys.has(keyOf({ ...identity, name })),
    );
  };
  return splitDocuments(output)
    .map(({ text }) => text)
    .filter(isKept)
    .join('---\n');
}

/** Whether a build would fail in this way whatever its missing parts hold. */
export function failsAnyway(files: Files, top: string, { failure, isInvalidYaml, place }: Failure): boolean {
  if (isInvalidYaml || failure.includes('invalid Kustomization')) return true;
  return new SimulatedBuild(files, top)
    .certainBuildErrors()
    .map(({ at }) => placeOf(at))
    .some(({ uri, start }) => uri === place?.uri && start === place.start);
}
