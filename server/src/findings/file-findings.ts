import { buildRule, configurationRule, embeddedSyntaxRule, limitRule, notDeployedRule, RULES } from '../engine/rules';
import { LIMITS } from '../syntax/limits';
import { lineEnd } from '../syntax/text';
import type { CheckedFile } from '../engine/checked-file';
import { CONFIGURATION_FILE, readConfiguration } from '../config/configuration-file';
import { excerptsOf, withEditsAsWritten } from './excerpt-edits';
import { notice, placeReport } from './place-report';
import { faultOf, type Finding } from '../model/finding';
import type { Settings } from '../config/settings';
import { suppressionsIn } from '../config/suppression';
import { nameOf } from '../model/uris';
import type { Checking } from '../engine/verdict';
import { defineMessages } from '../model/message';

const MAX_MESSAGE_LENGTH = 2000;

const say = defineMessages({
  tooManyFindings:
    'This file has more than {most} findings. The rest are not shown. Fix some of these to see the others.',
  unread: 'This file is not checked: {refusal}. Fix that, or add it to "ignore" in .leadline.yaml.',
});

/** All that is said about a file, in reading order, after suppression comments and configured levels. */
export function shownFindings(file: CheckedFile, candidates: Iterable<Finding>, settings: Settings): Finding[] {
  const isSuppressed = suppressionsIn(file.text);
  const kept = new Map<string, Finding>();
  for (const finding of candidates) {
    const level = settings.levelOf(finding.rule.id) ?? finding.severity;
    // Objects that share an anchor report the same text.
    const key = `${finding.start} ${faultOf(finding)} ${finding.builds?.map(({ id }) => id)}`;
    if (level === 'off' || kept.has(key) || isSuppressed(finding)) continue;
    if (kept.size === LIMITS.findingsPerFile) {
      kept.set(key, notice(limitRule, finding, say.tooManyFindings({ most: LIMITS.findingsPerFile })));
      break;
    }
    kept.set(key, { ...finding, severity: level, message: finding.message.slice(0, MAX_MESSAGE_LENGTH) });
  }
  return withoutEchoes(file, [...kept.values()]).sort((a, b) => a.start - b.start);
}

/** One fault is one finding. A slip also stops the build, but its own finding says more, and has the fix. */
function withoutEchoes(file: CheckedFile, findings: Finding[]): Finding[] {
  const lineOf = ({ start }: Finding): number => file.lines.position(start).line;
  const explains = (slip: Finding, failure: Finding): boolean =>
    slip.rule !== buildRule &&
    slip.rule.id.startsWith('manifest/') &&
    slip.severity === 'error' &&
    (lineOf(slip) === lineOf(failure) || failure.code === 'invalidYaml');
  const isEchoOf = (finding: Finding, other: Finding): boolean => {
    if (finding.rule === buildRule) return explains(other, finding);
    // What a render has shown goes before what was only foreseen.
    if (finding.rule === embeddedSyntaxRule) return other.rule === buildRule && lineOf(other) === lineOf(finding);
    return (
      other.rule !== notDeployedRule &&
      other.rule.id.startsWith('reference/') &&
      other.severity !== 'info' &&
      other.start === finding.start
    );
  };
  const mayEcho = [buildRule, embeddedSyntaxRule, notDeployedRule];
  return findings.filter(
    (finding) => !mayEcho.includes(finding.rule) || !findings.some((other) => isEchoOf(finding, other)),
  );
}

/** Positions are worked out as they are asked for, so that the limit on findings also limits the work. */
export function* ownFindings(
  file: CheckedFile,
  settings: Settings,
  checking: Checking,
  objects = file.objects,
): Generator<Finding> {
  const { text, refusal } = file.content;
  const { origin } = file.reading;
  const firstLine = { start: 0, end: Math.min(lineEnd(text, 0), 80) };
  if (refusal) {
    // A huge file of other data is no reason to fail a build.
    const mayMatter = text === '' || text.includes('apiVersion');
    yield notice(limitRule, firstLine, say.unread({ refusal }), mayMatter ? 'warning' : 'info');
  } else if (nameOf(origin.uri) === CONFIGURATION_FILE) {
    for (const { span, fixes, ...said } of readConfiguration(text, RULES).mistakes) {
      const offered = fixes.map((fix) => ({
        ...fix,
        edits: () => fix.edits.map((edit) => ({ ...edit, uri: origin.uri })),
      }));
      yield { ...notice(configurationRule, span, said), fixes: offered };
    }
  }
  const excerpts = excerptsOf(file);
  for (const object of objects) {
    for (const report of file.reports(object, settings, checking)) {
      const finding = placeReport(object, report);
      yield excerpts.length > 0 ? withEditsAsWritten(finding, origin.uri, excerpts) : finding;
    }
  }
}
