// What differs between two outputs of one build, and what a fix means to differ.
import { at, startsWithPath, type Path, type Value } from '../data';
import { GENERATED_SUFFIXES } from '../kubernetes/generated-names';
import type { FileObject } from '../model/file-object';
import { identityOf } from '../model/identity';
import { readDocument } from '../syntax/document';
import { splitDocuments } from '../syntax/split';
import { changedPaths } from './fix-harm';
import { changedBy, isWritten } from './places';
import type { Projected } from './projected';

/** A field of one of an output's documents. */
export interface OutputField {
  document: string;
  path: Path;
}

/** Stands for any document that only the later output has. */
const NEW_DOCUMENT = 'new';
const CHECKSUM = /^[\da-f]{32,64}$/;

function keyOf(document: Value | undefined): string {
  const { kind, namespace = '', name } = identityOf(document ?? null);
  return `${kind} ${namespace} ${name.replace(GENERATED_SUFFIXES, '')}`;
}

/** A field in a string counts as that string. */
export function fieldOf(object: FileObject, path: Path = []): OutputField {
  if (object.host) return fieldOf(object.host.object, object.host.path);
  return { document: keyOf(object.document?.value), path: [...object.path, ...path] };
}

export function covers(outer: OutputField, inner: OutputField): boolean {
  return outer.document === inner.document && startsWithPath(inner.path, outer.path);
}

/** The fields that a fix of this finding is about. */
export function intendedFields({ object: reported, report }: Projected, fixId: string): OutputField[] {
  const fixes = report.fixes ?? [];
  const named = fixes.filter(({ id }) => id === fixId);
  const edits = (named.length > 0 ? named : fixes).flatMap((fix) => fix.edits);
  if (edits.length === 0) return [fieldOf(reported, report.path)];
  return edits.flatMap(({ object = reported, ...edit }) => {
    if (edit.op === 'addDocument') return [{ document: NEW_DOCUMENT, path: [] }];
    return isWritten(object) ? changedBy(edit).map((path) => fieldOf(object, path)) : [];
  });
}

/** The keys that an edit of a patch writes beside the one that is reported. */
export function keysBeside({ object, report }: Projected, before: string, after: string): OutputField[] {
  if (!report.key || !report.path) return [];
  const parent = report.path.slice(0, -1);
  return changedFields(before, after, []).flatMap(({ path }) =>
    path.length > 0 ? [fieldOf(object, [...parent, path.at(-1)!])] : [],
  );
}

/** Generated names and checksum annotations follow from other values, so they are no change of their own. */
export function changedFields(before: string, after: string, intended: readonly OutputField[]): OutputField[] {
  const [old, fresh] = [documentTexts(before), documentTexts(after)];
  const gone = valuesOf([...old].filter((text) => !fresh.has(text)));
  const come = valuesOf([...fresh].filter((text) => !old.has(text)));
  const changes = gone.flatMap((value) => {
    const document = keyOf(value);
    // One that the fix renames has no namesake.
    const [partner] = come.splice(Math.max(0, come.map(keyOf).indexOf(document)), 1);
    const meant = intended.filter((field) => field.document === document).map(({ path }) => path);
    const isChecksum = (path: Path): boolean =>
      path.includes('annotations') && [value, partner].every((side) => CHECKSUM.test(String(at(side, ...path))));
    return [...changedPaths(value, partner, [], meant)]
      .filter((path) => !isChecksum(path))
      .map((path) => ({ document, path }));
  });
  const mayAdd = intended.some(({ document }) => document === NEW_DOCUMENT);
  return come.length === 0 || mayAdd ? changes : [...changes, { document: NEW_DOCUMENT, path: [] }];
}

function documentTexts(output: string): Set<string> {
  return new Set(splitDocuments(output.replace(GENERATED_SUFFIXES, '')).map(({ text }) => text));
}

function valuesOf(texts: string[]): Value[] {
  return texts.map((text) => readDocument(text).value ?? null).filter((value) => value !== null);
}
