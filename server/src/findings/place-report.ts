import { stringAt, type Span } from '../data';
import type { Fix, Rule, RuleReport } from '../model/rule';
import type { Edit } from '../syntax/edit';
import { lineEnd } from '../syntax/text';
import type { Finding, OfferedFix } from '../model/finding';
import { isWritten, locateSpot, planFix, type FixPlan } from './places';
import type { FileObject } from '../model/file-object';

export function placeReport(object: FileObject, { rule, report }: RuleReport): Finding {
  return {
    ...locateSpot(object, report),
    rule,
    severity: report.severity ?? rule.severity,
    message: report.message,
    tags: report.tags ?? [],
    related: (report.related ?? []).flatMap((other) => {
      if (!isWritten(other.object)) return [];
      const { start, end } = locateSpot(other.object, other);
      return [{ uri: other.object.origin.uri, start, end, message: other.message }];
    }),
    fixes: (report.fixes ?? []).map((fix) => offer(object, fix)),
    commands: report.cures,
  };
}

function offer(object: FileObject, fix: Fix): OfferedFix {
  let planned: { plan: FixPlan | undefined } | undefined;
  const plan = (): FixPlan | undefined => (planned ??= { plan: planFix(object, fix) }).plan;
  return {
    get title() {
      return plan()?.sideEffect === 'alias' ? `${fix.title}, here and in its aliases` : fix.title;
    },
    get safe() {
      return fix.safe === true && plan() !== undefined && plan()?.sideEffect === undefined;
    },
    onlyDeletes: fix.edits.every((edit) => isDeletion(object, edit)),
    edits: () => plan()?.edits,
  };
}

function isDeletion({ data, document }: FileObject, edit: Edit): boolean {
  if (edit.op !== 'text') return edit.op === 'remove';
  const text = (edit.path ? stringAt(data, ...edit.path) : (document?.text ?? stringAt(data, 'text'))) ?? '';
  // Taking out a stray mark, or a null above a list, mends a line. Taking out the line loses it.
  return edit.text === '' && /\w[^]*\n|\n[^]*\w/.test(text.slice(edit.span.start, edit.span.end));
}

/** A finding about a file itself, not about one of its objects. */
export function notice(rule: Rule, { start, end }: Span, message: string, severity = rule.severity): Finding {
  return { rule, start, end, commentable: start, message, tags: [], severity, related: [], fixes: [] };
}

/** Where a finding about a whole kustomization or chart stands. */
export function firstKeyLine(text: string): Span {
  const start = Math.max(0, text.search(/^\w/m));
  return { start, end: lineEnd(text, start) };
}
