// The words and the fixes for what the server refuses in an update.
import { at, isMap, startsWithPath, stringAt, type Path, type Value, type ValueMap } from '../../../data';
import { formatPath, type Refusal } from '../../../kubernetes/api/refusal';
import type { Definition } from '../../../kubernetes/api/schema';
import type { RefusedChange } from '../../../kubernetes/api/update/change';
import { updateChecksOf } from '../../../kubernetes/api/update/immutable';
import type { MergeRefusal } from '../../../kubernetes/api/update/leftovers';
import { lastApplied, pathInFile } from '../../../kubernetes/api/update/merge';
import { isSecretValue } from '../../../kubernetes/api/validation/root-field';
import type { Fix, Report } from '../../../model/rule';
import { remove, set } from '../../../syntax/edit';
import { quote } from '../../../model/wording';
import { defineMessages, joined, type Message } from '../../../model/message';

/** A file over one live object. */
export interface Update {
  file: ValueMap;
  live: ValueMap;
  merged: ValueMap;
  /** Unset for a custom kind. */
  definition?: Definition;
  /** Names the live object and its cluster. */
  subject: string;
}

export const RECREATE = 'It must be recreated: delete it, then apply the file.';

const say = defineMessages({
  differs: '{field} differs from that of {subject}.',
  differsAs: '{field} is {written} here, and {subject} has {live}.',
  changeRefused: 'The API server refuses the change: {refusal}. {cure}',
  mapChangeRefused: 'The API server refuses the change to {subject}: {refusal}. {cure}',
  mergeRefused:
    'Apply merges this into {subject}, and the API server refuses the result: {refusal}. Use kubectl replace, which does not merge.',
  leftover: 'Apply keeps {field} of {subject}{cause}, and the API server refuses the result: {refusal}. {advice}',
  otherUid: 'The uid of {subject} is {uid}. The API server refuses another: "field is immutable". Leave it out.',
  staleVersion:
    '{subject} has moved on to version {version}. The API server refuses an earlier one: "the object has been modified". Leave it out.',
});

function holdsEnv(value: Value | undefined): boolean {
  if (Array.isArray(value)) return value.some(holdsEnv);
  return isMap(value) && ('env' in value || Object.values(value).some(holdsEnv));
}

function isPrivate({ live, merged, definition }: Update, path: Path): boolean {
  if (isSecretValue(definition?.kind ?? '', path)) return true;
  return path.includes('env') || [live, merged].some((side) => holdsEnv(at(side, ...path)));
}

function writtenPath({ file, merged, definition }: Update, path: Path): Path {
  const asText = ['stringData', ...path.slice(1)];
  if (path[0] === 'data' && at(file, ...asText) !== undefined) return asText;
  return pathInFile(path, merged, file, definition?.schema);
}

/** Says how the two sides differ at a field, and offers the live value. */
function contrast(update: Update, path: Path): Report {
  const { file, live, merged, subject } = update;
  const written = writtenPath(update, path);
  const [old, next] = [at(live, ...path), at(merged, ...path)];
  const field = formatPath(written.length === path.length ? written : path);
  if (isPrivate(update, path)) return { path: written, ...say.differs({ field, subject }) };

  const show = (value: Value | undefined): string => (value == null ? 'none' : quote(value));
  const isShown = show(old) !== show(next);
  const said = isShown
    ? say.differsAs({ field, written: next == null ? 'not set' : quote(next), subject, live: show(old) })
    : say.differs({ field, subject });
  const canWrite = written.length === path.length && (old != null || at(file, ...written) != null);
  const edits = [old == null ? remove(written) : set(written, old)];
  return {
    path: written,
    ...said,
    fixes: canWrite ? [{ id: 'use-live', title: 'Use the value that the cluster has', edits }] : [],
  };
}

export function changeReport(update: Update, { path, message }: RefusedChange): Report {
  const report = contrast(update, path);
  const cure = updateChecksOf(update.definition!)?.cure ?? RECREATE;
  return { ...report, ...joined(report, say.changeRefused({ refusal: `"${message}"`, cure })) };
}

/** Of a definition's rule that compares a field with its old value. */
export function transitionReport(update: Update, { path, message }: Refusal): Report {
  const [refusal, cure] = [message.replace(/\.$/, ''), 'Undo the change, or recreate the object.'];
  // A rule on a map may be about any field in it.
  if (typeof at(update.live, ...path) === 'object')
    return { path, key: true, ...say.mapChangeRefused({ subject: update.subject, refusal, cure }) };
  const report = contrast(update, path);
  return { ...report, ...joined(report, say.changeRefused({ refusal, cure })) };
}

export function mergeReport(update: Update, { path, message, leftover }: MergeRefusal): Report {
  const { file, live, subject } = update;
  const refusal = message.replace(/\.$/, '');
  if (!leftover) return { path: writtenPath(update, path), ...say.mergeRefused({ subject, refusal }) };
  const written = writtenPath(update, leftover);
  const key = leftover.at(-1);
  const canClear = written.length === leftover.length && typeof key === 'string' && key !== 'clusterIP';
  const fixes: Fix[] = canClear ? [{ id: 'clear', title: `Clear ${key} with null`, edits: [set(written, null)] }] : [];
  const advice = canClear
    ? `Set ${key} to null to remove it.`
    : key === 'clusterIP'
      ? RECREATE
      : 'Remove it with kubectl edit, or use kubectl replace.';
  const cause = lastApplied(live) ? '' : ', which has no record of an earlier apply';
  const own = writtenPath(update, path);
  const isWritten = at(file, ...own) !== undefined && !startsWithPath(own, written);
  return {
    path: isWritten ? own : written,
    ...say.leftover({ field: formatPath(leftover), subject, cause, refusal, advice }),
    fixes,
  };
}

/** A file that was saved from a cluster names one object at one moment. */
export function* savedCopyReports({ file, live, subject }: Update): Iterable<Report> {
  const both = (key: string): (string | undefined)[] => [file, live].map((side) => stringAt(side, 'metadata', key));
  const report = (key: string, said: Message): Report => ({
    path: ['metadata', key],
    ...said,
    fixes: [{ id: 'remove', title: `Remove ${key}`, edits: [remove(['metadata', key])] }],
  });
  const [uid, liveUid] = both('uid');
  if (uid && liveUid && uid !== liveUid && /^[-\w]+$/.test(uid))
    yield report('uid', say.otherUid({ subject, uid: quote(liveUid) }));
  const [version, liveVersion] = both('resourceVersion').map(Number);
  if (version! > 0 && version! < liveVersion!)
    yield report('resourceVersion', say.staleVersion({ subject, version: liveVersion! }));
}
