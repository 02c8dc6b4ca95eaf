import { at, samePath, startsWithPath, type Path, type Value } from '../data';
import type { RuleReport } from '../model/rule';

const severityOf = ({ rule, report }: RuleReport): string => report.severity ?? rule.severity;

/** Whether a specific rule's error at `spoken` is about the fault of this general report. */
function covers(spoken: Path, { rule, report: { path = [], meant } }: RuleReport, data: Value): boolean {
  if (samePath(spoken, path)) return true;
  // If the field is not under the stray key either, there are two faults.
  if (meant && startsWithPath(spoken, meant)) return at(data, ...path, ...spoken.slice(meant.length)) !== undefined;
  // A stray key or a wrong type is a fault of its own, whatever is said of the map that holds it.
  if (rule.id === 'api/unknown-field') return startsWithPath(spoken, path);
  if (rule.id === 'api/wrong-type' && path.length > spoken.length) return false;
  if (rule.id === 'api/immutable-field') return startsWithPath(path, spoken) || startsWithPath(spoken, path);
  const isWholeSpec = (other: Path): boolean => other.length <= 1;
  return startsWithPath(path, spoken) ? !isWholeSpec(spoken) : startsWithPath(spoken, path) && !isWholeSpec(path);
}

/**
 * Drops a general rule's report where a specific rule has an error for the same fault. If that error misses a field
 * whose key is only misspelt or misplaced, it takes over the fixes for the key.
 */
export function withSpecificSpeaking(reports: RuleReport[], data: Value): RuleReport[] {
  const general = reports.filter(({ rule }) => rule.isGeneral);
  const covered = new Set<RuleReport>();
  const merged = reports.map((specific) => {
    const { rule, report } = specific;
    if (rule.isGeneral || !report.path?.length) return specific;
    const isAsSevere = (other: RuleReport): boolean => ['error', severityOf(other)].includes(severityOf(specific));
    const spoken = [report.path, ...(report.alsoAbout ?? [])];
    const same = general.filter((other) => isAsSevere(other) && spoken.some((path) => covers(path, other, data)));
    same.forEach((other) => covered.add(other));
    const stray = same.find((other) => other.report.meant && !samePath(other.report.path!, report.path!));
    return stray ? { rule, report: { ...report, fixes: stray.report.fixes } } : specific;
  });
  return merged.filter((report) => !covered.has(report));
}
