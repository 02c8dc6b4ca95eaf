// A cure for one build alone, written in its own files over a value that it shares with others.
import { stringify } from 'yaml';
import { at, listAt, type Path, type Value } from '../data';
import type { Member } from '../model/build';
import type { FileObject } from '../model/file-object';
import { identityOf } from '../model/identity';
import { editsTo, type Fix } from '../model/rule';
import { folderOf, isInside, nameOf } from '../model/uris';
import { KUSTOMIZATION_FILES } from '../render/kustomize/kustomization';
import { documentsOf } from '../render/sources';
import { editValue, insert, set, type DataEdit, type Edit } from '../syntax/edit';
import type { Locator } from './locator';
import { isWritten } from './places';

/** Undefined unless the fix changes fields of one rendered object, and the build has a file for them. */
export function override(locator: Locator, reported: FileObject, fix: Fix): Fix['edits'] | undefined {
  const { object = reported } = fix.edits[0] ?? {};
  const edits = fix.edits.filter(isDataEdit);
  const isOnOneObject = fix.edits.every((edit) => (edit.object ?? reported) === object);
  if (!isWritten(object) || object.origin.type !== 'render' || object.host) return undefined;
  if (!isOnOneObject || edits.length < fix.edits.length) return undefined;

  const { build } = locator.sources;
  const isOverlay = KUSTOMIZATION_FILES.includes(nameOf(build.entry));
  const written = isOverlay ? inOverlay(locator, object, edits) : inValues(locator, object, edits);
  return written?.some((edit) => locator.sources.isEdited(edit.object!.origin.uri)) ? undefined : written;
}

function isDataEdit<T extends Edit>(edit: T): edit is T & DataEdit {
  return edit.op !== 'text' && edit.op !== 'addDocument';
}

const isOfMapsOnly = (path: Path): boolean => path.every((step) => typeof step === 'string');

function inValues(locator: Locator, object: FileObject, edits: DataEdit[]): Fix['edits'] | undefined {
  const written = edits.flatMap((edit) => {
    const own = locator.land(object, edit.path)?.override;
    return own && edit.op === 'set' && isOfMapsOnly(own.path) ? editsTo(own.object, set(own.path, edit.value)) : [];
  });
  return written.length === edits.length ? written : undefined;
}

function inOverlay(locator: Locator, object: FileObject, edits: DataEdit[]): Fix['edits'] | undefined {
  const { build, files } = locator.sources;
  const isOwn = ({ origin }: FileObject): boolean => isInside(origin.uri, folderOf(build.entry));
  const [kustomization] = documentsOf(files, build.entry);
  const member = memberOf(locator, object);
  // What the overlay itself has got wrong is mended where it stands.
  const isOwnValue = ({ path }: DataEdit): boolean => {
    const landing = locator.land(object, path);
    return landing !== undefined && landing.exact && isOwn(landing.object);
  };
  if (!kustomization || !member || edits.some(isOwnValue)) return undefined;

  const append = (key: string, entry: Value): Fix['edits'] => {
    const { length } = listAt(kustomization.data, key);
    return editsTo(kustomization, length > 0 ? insert([key, length], entry) : set([key], [entry]));
  };
  const [first] = edits;
  const { name } = member.earlier[0] ?? member.identity;
  if (edits.length === 1 && first?.op === 'set' && first.path.join('.') === 'spec.replicas')
    return append('replicas', { name, count: first.value });

  const patch = member.changes.findLast(
    ({ object, base, mount }) => isOwn(object) && base.length + mount.length === 0 && !Array.isArray(object.data),
  );
  if (patch && edits.every(({ op, path }) => op === 'set' && isOfMapsOnly(path)))
    return editsTo(patch.object, ...edits);
  return append('patches', {
    target: { kind: member.identity.kind, name },
    patch: jsonPatch(object.data, edits).trimEnd(),
  });
}

function memberOf({ sources: { build, files } }: Locator, object: FileObject): Member | undefined {
  const { kind, name, namespace } = identityOf(object.data);
  return build
    .members(files)
    .find(({ identity }) => identity.kind === kind && identity.name === name && identity.namespace === namespace);
}

function jsonPatch(rendered: Value, edits: DataEdit[]): string {
  let data = rendered;
  const operations = edits.map((edit) => {
    const before = data;
    data = editValue(before, edit);
    return operationFor(edit, before, data);
  });
  return stringify(operations, { version: '1.1', lineWidth: 0 });
}

function operationFor(edit: DataEdit, before: Value, after: Value): Value {
  const { path } = edit;
  if (edit.op === 'remove') return { op: 'remove', path: pointer(path) };
  if (edit.op === 'rename') return { op: 'move', from: pointer(path), path: pointer([...path.slice(0, -1), edit.key]) };
  // JSON patch makes no parents.
  const firstMissing = path.findIndex((_, depth) => at(before, ...path.slice(0, depth + 1)) === undefined);
  const written = firstMissing < 0 ? path : path.slice(0, firstMissing + 1);
  const op = firstMissing < 0 && edit.op === 'set' ? 'replace' : 'add';
  return { op, path: pointer(written), value: at(after, ...written) ?? null };
}

function pointer(path: Path): string {
  return path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}
