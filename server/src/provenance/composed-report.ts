// A report on a file that a controller puts together, told of the text that the user wrote.
import { isDeepStrictEqual } from 'node:util';
import type { Path } from '../data';
import type { FileObject } from '../model/file-object';
import { reportAt, type BuildReport, type Fix, type Report } from '../model/rule';
import { set } from '../syntax/edit';
import { throughSubstitution } from './substitution';
import { valueOf, type Written } from './written';

interface Composed {
  uri: string;
  owns(object: FileObject): boolean;
  written(field: Written): Written;
}

export function ledBack(fault: BuildReport, file: Composed): BuildReport {
  const { report } = fault;
  if (!file.owns(fault.object)) return fault;
  const { object, path, substitution } = file.written({ object: fault.object, path: report.path ?? [] });
  const related = report.related?.filter((other) => other.object.origin.uri !== file.uri);
  if (substitution && report.wantsString !== undefined) {
    const value = valueOf({ object: fault.object, path: report.path ?? [] });
    return { object, report: throughSubstitution({ ...report, path, related }, value, substitution) };
  }
  if (substitution?.namedAt && report.key) {
    const shownAt = inName(substitution.namedAt, { ...report, related });
    return { object, report: { ...report, path, related, fixes: [] }, shownAt };
  }
  // A key that moves stays in its own file, under the same root.
  const depth = path.length - (report.path ?? []).length;
  const isAsWritten = depth >= 0 && isDeepStrictEqual(path.slice(depth), report.path);
  const rooted = (fix: Fix): Fix => ({
    ...fix,
    edits: fix.edits.map((edit) => ({
      ...(edit.path ? { ...edit, path: [...path.slice(0, depth), ...edit.path] } : edit),
      object,
    })),
  });
  return { object, report: { ...report, path, related, fixes: isAsWritten ? report.fixes?.map(rooted) : [] } };
}

/** A report on a key, told of the dotted name that spells it. */
function inName({ object, path }: Written, report: Report): BuildReport['shownAt'] {
  const name = String(valueOf({ object, path }));
  const written = dottedName(report.path ?? []);
  const fixes = (report.fixes ?? []).slice(0, 1).flatMap(({ id, title, edits: [edit] }) => {
    const meant = edit?.op === 'rename' ? [...edit.path.slice(0, -1), edit.key] : report.meant;
    if (!meant || !name.startsWith(written)) return [];
    return { id, title, edits: [set(path, dottedName(meant) + name.slice(written.length))] };
  });
  return { object, report: { ...report, path, key: false, fixes } };
}

/** As `--set` takes it. */
function dottedName(path: Path): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step.replaceAll('.', '\\.')}`));
  return steps.join('').slice(1);
}

/** A report in a downloaded chart is shown on the field that names the chart. */
export function outOfChart(fault: BuildReport, isInChart: (uri: string) => boolean, origin: Written): BuildReport {
  const { code, args, message, severity, tags, related } = fault.report;
  if (isInChart(fault.object.origin.uri)) return reportAt(origin, { code, args, message, severity, tags });
  const kept = related?.filter(({ object }) => !isInChart(object.origin.uri));
  return { ...fault, report: { ...fault.report, related: kept } };
}
