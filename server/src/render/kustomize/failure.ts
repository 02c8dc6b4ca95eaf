// From what kustomize printed to the line at fault.
import { dirname } from 'node:path';
import { isMap, stringAt, type Value } from '../../data';
import type { Rendering } from '../../model/build';
import type { FileObject } from '../../model/file-object';
import type { Files } from '../../model/files';
import type { Place } from '../../model/place';
import { fileUri } from '../../model/uris';
import { quote } from '../../model/wording';
import { locate } from '../../syntax/locate';
import { lineEnd } from '../../syntax/text';
import { explain, FROM_A_YAML_PARSER } from '../run';
import { documentsInString, documentsOf } from '../sources';
import { IN_SUBMODULE } from './absent';
import { wholeOf, type BuildError } from './accumulation';
import { SimulatedBuild } from './simulated-build';
import type { Layer } from './kustomization';
import { itemsOf, placeOf, setting, settingsAt, textOf, valueOf, type Written } from '../../provenance/written';

/** The files may well build with other flags, on another machine, or under an overlay that fills in a `var`. */
const NOT_THE_FILES =
  /security; file|external plugin|unable to find plugin|enable-helm|enable-exec|permission denied|failed to run '\S*git|no 'git' program|field specified in var|^panic:/m;
const TOO_OLD = /^error: unknown (command|flag)/im;

const BUILD_ERRORS: [BuildError['type'], RegExp][] = [
  ['duplicate', /already registered id/],
  ['generator', /cannot merge or replace|behavior must be merge or replace/],
  ['no target', /failed to find unique target|must specify a target/],
  ['operation', /operation does not apply|error in \w+ for path|testing value|Unexpected kind|nonexistent key/],
  ['replicas', /does not match a config with the following GVK/],
  ['replacement', /nothing selected by|multiple matches for selector|replacement (source|target)|unable to find field/],
  ['cycle', /cycle detected/],
];

const ENTERED = /(?:recursed accumulation of|couldn't make target for) path '([^']*)': /g;

/** @param layers The overlay's own first. */
export function failureOf(files: Files, layers: readonly Layer[], program: string, stderr: string): Rendering {
  const { layer, said } = innermost(files, layers, stderr);
  const folder = dirname(layer.path);
  const message = explain(program, withoutNoise(said), folder);
  if (TOO_OLD.test(stderr)) return { skipped: message, cause: 'tool' };
  if (NOT_THE_FILES.test(stderr)) return { skipped: message };
  const mentionOf = (pattern: RegExp): Layer['mentions'][number] | undefined => {
    const printed = pattern.exec(said)?.[1];
    return layer.mentions.find(({ path }) => printed !== undefined && isSamePath(files, path, printed));
  };
  const empty = mentionOf(/unable to find one of .* in directory '([^']*)'/);
  if (empty && files.git.isInAbsentSubmodule(empty.path)) return { skipped: `${quote(empty.name)} ${IN_SUBMODULE}` };

  const suspects = suspectsOf(layer, layers, said).flatMap((path) => documentsOf(files, fileUri(path)));
  if (suspects.some(({ document }) => document?.isTemplate)) return { skipped: message };
  const unfit = empty ?? mentionOf(/expected kind (?:!= )?'Component' for path '([^']*)'/);
  const place =
    (unfit && placeOf(unfit.entry)) ??
    errorPlace(files, layers[0]!, said) ??
    flawIn(suspects, said) ??
    (layer.written && settingPlace(layer.written, said)) ??
    firstLine(files, layer);
  return { failure: message, place, isInvalidYaml: FROM_A_YAML_PARSER.test(said) };
}

/** Kustomize prints paths with their links resolved. */
const isSamePath = ({ disk }: Files, ours: string, printed: string): boolean =>
  disk.realPath(ours) === disk.realPath(printed);

/** The layer in which the build stopped, and what is said of it without the way there. */
function innermost(files: Files, layers: readonly Layer[], stderr: string): { layer: Layer; said: string } {
  const error = stderr.slice(Math.max(0, stderr.search(/^error: /im)));
  for (const match of [...error.matchAll(ENTERED)].reverse()) {
    const layer = layers.find(({ path }) => isSamePath(files, dirname(path), match[1]!));
    if (layer) return { layer, said: error.slice(match.index + match[0].length) };
  }
  return { layer: layers[0]!, said: error };
}

/** Also leaves out the patches, objects and literals that kustomize repeats, which may hold secrets. */
function withoutNoise(said: string): string {
  return said
    .replace(/ with config: `[^]*\n`/, '')
    .replace(/(?<=produces ID conflict): [^]*/, '')
    .replace(/\[patch: "[^]*/, 'its text')
    .replace(/literal sources \[[^]*\]: invalid literal source [^]*, expected/, 'invalid literal source, expected')
    .replace(/accumulation err='accumulating resources from '[^']*': '[^']*' must resolve to a file': /g, '')
    .replace(/': must build at directory: .*/, '')
    .replace(
      /accumulating (resources|components): |accumulation err='|accumulateDirectory: "|couldn't make target for path '[^']*': | &\{0x[^:]*/g,
      '',
    )
    .replace(/map\[string\]interface \{\}\(nil\): /, '')
    .replace(/resid\.ResId\{.*Kind:"(\w*)".*Name:("[^"]*").*\}/, '$1 $2')
    .replace(/(?<=')"+\s*$/, '');
}

/** The files that the message may be about. */
function suspectsOf(layer: Layer, layers: readonly Layer[], said: string): string[] {
  if (/invalid Kustomization/.test(said)) return [layer.path];
  const isNamed = (name: string): boolean =>
    [`'${name}'`, `"${name}"`, `: ${name}\n`].some((form) => said.includes(form));
  const named = layer.mentions.filter(({ name }) => isNamed(name)).map(({ path }) => path);
  if (named.length > 0) return named;
  return /yaml: /.test(said) ? layers.flatMap(({ resources, patches }) => [...resources, ...patches]) : [];
}

function errorPlace(files: Files, overlay: Layer, said: string): Place | undefined {
  const [type] = BUILD_ERRORS.find(([, pattern]) => pattern.test(said)) ?? [];
  if (!type) return undefined;
  const buildErrors = new SimulatedBuild(files, overlay.path)
    .allBuildErrors()
    .filter((buildError) => buildError.type === type);
  const buildError = buildErrors.find(({ at }) => textOf(at) && said.includes(textOf(at))) ?? buildErrors[0];
  return buildError && placeOf(buildError.at);
}

function flawIn(documents: readonly FileObject[], said: string): Place | undefined {
  for (const object of documents) {
    const { document, piece, origin, data } = object;
    const flaw = /already defined/.test(said) ? document?.duplicates[0]?.later : document?.problems[0]?.span;
    if (flaw) return { uri: origin.uri, start: flaw.start + piece.offset, end: flaw.end + piece.offset };
    const isNameless = !stringAt(data, 'kind') || !(stringAt(data, 'metadata', 'name') ?? data.items);
    if (data && /missing (Resource metadata|kind|metadata\.name)|unable to parse SM/.test(said) && isNameless)
      return placeOf(wholeOf(object));
  }
  return undefined;
}

const everyValueIn = (written: Written): Written[] => itemsOf(written).flatMap((item) => [item, ...everyValueIn(item)]);

function typeOf(value: Value | undefined): string {
  if (Array.isArray(value)) return 'array';
  return isMap(value) ? 'object' : typeof value === 'boolean' ? 'bool' : typeof value;
}

const keysOf = ({ path }: Written): string => path.filter((step) => typeof step === 'string').join('.');

/** Kustomize names an unknown field without its path, and the same word may be right somewhere else in the file. */
const IN_ITS_PLACE = [
  /^(kind|namespace|labels|patches|images|replicas|resources)$/,
  /(^|\.)(metadata|target|source|select|reject|objref|pairs|commonLabels|commonAnnotations|options|generatorOptions)\./,
  /Generator\.(name|namespace|files|literals|envs|behavior|type|options)$/,
  /^(images|replicas|vars)\.name$/,
  /^(patches|patchesJson6902|replacements)\.(path|patch|target|options)$/,
];
const isInItsPlace = (written: Written): boolean => IN_ITS_PLACE.some((pattern) => pattern.test(keysOf(written)));

/** The entry of a kustomization that a message is about. */
function settingPlace(layer: Written, said: string): Place | undefined {
  const values = everyValueIn(layer);
  const unknown = /unknown field "([^"]*)"/.exec(said)?.[1];
  const fields = values.filter(({ path }) => unknown !== undefined && path.at(-1) === unknown);
  const field = fields.find((other) => !isInItsPlace(other)) ?? fields.at(-1);
  if (field) return placeOf(field, true);

  const [, type, keys] = /cannot unmarshal (\w+).* into Go struct field \w*\.(\S+)/.exec(said) ?? [];
  const repeated = /illegally repeats the key `(.*)`/.exec(said)?.[1];
  const literals = values.filter(({ path }) => path.at(-2) === 'literals');
  const inlinePatch = ['patches.*.patch', 'patchesJson6902.*.patch', 'patchesStrategicMerge.*']
    .flatMap((pattern) => settingsAt(layer, pattern))
    .find((patch) => said.includes(JSON.stringify(textOf(patch).trim()).slice(0, -1)) && textOf(patch).includes(':'));
  if (inlinePatch) return flawInString(inlinePatch) ?? placeOf(inlinePatch);

  const mistyped = values.filter((value) => keys !== undefined && typeOf(valueOf(value)) === type);
  const isNamed = (value: Written): boolean => keysOf(value).toLowerCase() === keys?.toLowerCase();
  const found =
    mistyped.find(isNamed) ??
    // For a value in a map, kustomize names only the map.
    mistyped.find(({ object, path }) => isNamed({ object, path: path.slice(0, -1) })) ??
    literals.findLast((literal) => repeated !== undefined && textOf(literal).startsWith(`${repeated}=`)) ??
    literals.find((literal) => /invalid literal source/.test(said) && textOf(literal).indexOf('=') < 1) ??
    ['kind', 'apiVersion']
      .filter((key) => new RegExp(`${key} (for \\w+ )?should be`).test(said))
      .map((key) => setting(layer, key))[0] ??
    values.find(
      (value) => textOf(value) && [`'${textOf(value)}'`, `"${textOf(value)}"`].some((form) => said.includes(form)),
    );
  return found && placeOf(found);
}

function flawInString({ object, path }: Written): Place | undefined {
  const { origin, piece } = object;
  for (const [index, { document }] of documentsInString(object, path).entries()) {
    const span = document?.problems[0]?.span;
    if (!span) continue;
    const { start, end } = locate(piece.text, [{ path, document: index }], { span });
    return { uri: origin.uri, start: start + piece.offset, end: end + piece.offset };
  }
  return undefined;
}

function firstLine(files: Files, { path }: Layer): Place {
  const uri = fileUri(path);
  const text = files.text(uri) ?? '';
  const start = Math.max(0, text.search(/^\w/m));
  return { uri, start, end: lineEnd(text, start) };
}
