// The words and the fixes for what the server refuses in an update.
import { at, isMap, startsWithPath, stringAt, type Path, type Value, type ValueMap } from '../../../data';
import { formatPath } from '../../../kubernetes/api/refusal';
import type { Definition } from '../../../kubernetes/api/schema';
import type { RefusedChange } from '../../../kubernetes/api/update/change';
import { updateChecksOf } from '../../../kubernetes/api/update/immutable';
import type { MergeRefusal } from '../../../kubernetes/api/update/leftovers';
import { lastApplied, pathInFile } from '../../../kubernetes/api/update/merge';
import { isSecretValue } from '../../../kubernetes/api/validation/root-field';
import type { Fix, Report } from '../../../model/rule';
import { remove, set } from '../../../syntax/edit';
import { quote } from '../../../model/wording';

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
export function contrast(update: Update, path: Path): Report {
  const { file, live, merged, subject } = update;
  const written = writtenPath(update, path);
  const [old, next] = [at(live, ...path), at(merged, ...path)];
  const name = formatPath(written.length === path.length ? written : path);
  if (isPrivate(update, path)) return { path: written, message: `${name} differs from that of ${subject}.` };

  const show = (value: Value | undefined): string => (value == null ? 'none' : quote(value));
  const isShown = show(old) !== show(next);
  const message = isShown
    ? `${name} is ${next == null ? 'not set' : quote(next)} here, and ${subject} has ${show(old)}.`
    : `${name} differs from that of ${subject}.`;
  const canWrite = written.length === path.length && (old != null || at(file, ...written) != null);
  const edits = [old == null ? remove(written) : set(written, old)];
  return { path: written, message, fixes: canWrite ? [{ title: 'Use the value that the cluster has', edits }] : [] };
}

export function changeReport(update: Update, { path, message }: RefusedChange): Report {
  const report = contrast(update, path);
  const cure = updateChecksOf(update.definition!)?.cure ?? RECREATE;
  return { ...report, message: `${report.message} The API server refuses the change: "${message}". ${cure}` };
}

export function mergeReport(update: Update, { path, message, leftover }: MergeRefusal): Report {
  const { file, live, subject } = update;
  const refusal = `the API server refuses the result: ${message.replace(/\.$/, '')}.`;
  if (!leftover) {
    const advice = 'Use kubectl replace, which does not merge.';
    return { path: writtenPath(update, path), message: `Apply merges this into ${subject}, and ${refusal} ${advice}` };
  }
  const written = writtenPath(update, leftover);
  const key = leftover.at(-1);
  const canClear = written.length === leftover.length && typeof key === 'string' && key !== 'clusterIP';
  const fixes: Fix[] = canClear ? [{ title: `Clear ${key} with null`, edits: [set(written, null)] }] : [];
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
    message: `Apply keeps ${formatPath(leftover)} of ${subject}${cause}, and ${refusal} ${advice}`,
    fixes,
  };
}

/** A file that was saved from a cluster names one object at one moment. */
export function* savedCopyReports({ file, live, subject }: Update): Iterable<Report> {
  const both = (key: string): (string | undefined)[] => [file, live].map((side) => stringAt(side, 'metadata', key));
  const report = (key: string, message: string): Report => ({
    path: ['metadata', key],
    message,
    fixes: [{ title: `Remove ${key}`, edits: [remove(['metadata', key])] }],
  });
  const [uid, liveUid] = both('uid');
  if (uid && liveUid && uid !== liveUid && /^[-\w]+$/.test(uid))
    yield report(
      'uid',
      `The uid of ${subject} is ${quote(liveUid)}. The API server refuses another: "field is immutable". Leave it out.`,
    );
  const [version, liveVersion] = both('resourceVersion').map(Number);
  if (version! > 0 && version! < liveVersion!)
    yield report(
      'resourceVersion',
      `${subject} has moved on to version ${liveVersion}. The API server refuses an earlier one: "the object has been modified". Leave it out.`,
    );
}
