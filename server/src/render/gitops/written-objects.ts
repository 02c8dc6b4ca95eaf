// The Flux and Argo CD objects in a build's output, with each field led back to the text that wrote it.
import { isMap, type Path, type Value } from '../../data';
import { once } from '../../libraries';
import type { Build, Output } from '../../model/build';
import type { FileObject } from '../../model/file-object';
import type { Files } from '../../model/files';
import type { Landing } from '../../model/provenance';
import type { Traced } from '../../provenance/traced';
import { placeOf, type Written } from '../../provenance/written';
import { readDocument } from '../../syntax/document';
import { editValue } from '../../syntax/edit';
import { splitDocuments } from '../../syntax/split';
import { resourcesIn } from '../kustomize/simulated-build';
import { documentsOf, withTexts } from '../sources';
import type { Deployed } from './deployed';

/** A render that has declarations which only its tool could tell. */
export interface Writing {
  build: Build;
  /** As they were rendered. */
  files: Files;
  /** The declarations, and the objects that those may name. */
  objects: readonly WrittenObject[];
  /** Some of the values that it was made from are unknown. */
  isPartial: boolean;
}

export interface WrittenObject extends Deployed {
  /** One of its fields is made from a value that is blank. */
  hasBlank(): boolean;
}

/** By the key of the build that was rendered. They last from one survey to the next. */
export type Writings = Map<string, Writing>;

const DECLARATION = /^ {0,2}"?kind"?: *["']?(Kustomization|HelmRelease|ResourceSet|Application(Set)?)\b/m;
const NAMED =
  /^ {0,2}"?kind"?: *["']?(Helm\w+|(Git|OCI)Repository|Bucket|AppProject|ResourceSetInputProvider|ConfigMap|Secret|Namespace)\b/m;

/** Undefined unless the output has an object that `isNew`. */
export function writingOf(
  build: Build,
  output: Output,
  files: Files,
  isNew: (object: Deployed) => boolean,
): Writing | undefined {
  if (!DECLARATION.test(output.text)) return undefined;
  // Provenance may go by a document's offset, so the others are blanked and not cut out.
  let text = '';
  for (const { text: piece, offset } of splitDocuments(output.text)) {
    const isKept = DECLARATION.test(piece) || NAMED.test(piece);
    text += output.text.slice(text.length, offset) + (isKept ? piece : piece.replace(/[^\n]/g, ' '));
  }
  const [entry] = documentsOf(files, build.entry);
  const objects = resourcesIn(withTexts(files, [[build.id, text]]), build.id).map(({ identity, declaration }) =>
    writtenObject(identity, declaration.object, output, { object: entry!, path: [] }),
  );
  return objects.some(isNew) ? { build, files, objects, isPartial: output.isPartial === true } : undefined;
}

function writtenObject(
  identity: Deployed['identity'],
  rendered: FileObject,
  { provenance }: Output,
  fallback: Written,
): WrittenObject {
  let hasBlank = false;
  const source = once((): Written => {
    const object = provenance.sourceOf(rendered);
    const landing = object ? undefined : provenance.land(rendered, ['metadata', 'name']);
    return object ? { object, path: [] } : standIn(landing ?? fallback);
  });
  function trace(object: FileObject, value: Value, path: Path, above: Written): Traced {
    const landing = provenance.land(object, path);
    const from = landing ? writtenOf(landing) : standIn(above);
    if (Array.isArray(value))
      return { from, content: value.map((item, index) => trace(object, item, [...path, index], from)) };
    if (isMap(value)) {
      const children = Object.entries(value).map(([key, child]) => [key, trace(object, child, [...path, key], from)]);
      return { from, content: new Map(children as [string, Traced][]) };
    }
    hasBlank ||= landing?.isFromBlank === true || (landing?.isChartValue === true && value === '');
    // Argo CD also takes values as a string, whose lines a template writes one by one.
    const { value: inner, problems } = readDocument(path.at(-1) === 'values' && !landing?.exact ? String(value) : '');
    if (!isMap(inner) || problems.length > 0) return { from, content: value };
    const opened = { ...object, data: editValue(object.data, { op: 'set', path, value: inner }) as FileObject['data'] };
    return { from, content: value, inString: trace(opened, inner, path, from) };
  }
  const fields = once(() => trace(rendered, rendered.data, [], source()));
  return {
    identity,
    get written() {
      return source();
    },
    fields,
    hasBlank: () => fields() && hasBlank,
  };
}

function writtenOf(landing: Landing): Written {
  const { object, path, substitution } = landing;
  // A map of values is the place of its keys, though Helm has merged it with others.
  return landing.exact || landing.isChartValue ? { object, path, substitution } : standIn(landing);
}

/** A place with no data, so that nothing is read from it and no fix edits it. */
function standIn({ object, path }: Written): Written {
  const span = once(() => {
    const { start, end } = placeOf({ object, path });
    return { start: start - object.piece.offset, end: end - object.piece.offset };
  });
  const { origin, piece } = object;
  return { object: { kind: '', partial: true, data: {}, path: [], ordinal: 0, origin, piece, locate: span }, path };
}
