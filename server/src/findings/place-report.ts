import { stringAt, type Span } from '../data';
import type { Fix, Report, Rule, RuleReport } from '../model/rule';
import type { Edit } from '../syntax/edit';
import { lineEnd } from '../syntax/text';
import type { Finding, OfferedFix } from '../model/finding';
import { isWritten, locateSpot, planFix, type FixPlan } from './places';
import type { FileObject } from '../model/file-object';
import type { Message } from '../model/message';

export function placeReport(object: FileObject, { rule, report }: RuleReport): Finding {
  return {
    ...locateSpot(object, report),
    rule,
    severity: report.severity ?? rule.severity,
    code: report.code,
    args: report.args,
    message: report.message,
    expected: expectedBy(report),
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

function expectedBy({ supported = [], fixes = [] }: Report): string[] {
  const written = fixes
    .flatMap(({ edits }) => edits)
    .map((edit) =>
      edit.op === 'set' ? edit.value : edit.op === 'rename' ? edit.key : edit.op === 'text' && edit.text,
    );
  return [...supported, ...written].flatMap((value) =>
    typeof value === 'string' || typeof value === 'number' ? String(value) : [],
  );
}

function offer(object: FileObject, fix: Fix): OfferedFix {
  let planned: { plan: FixPlan | undefined } | undefined;
  const plan = (): FixPlan | undefined => (planned ??= { plan: planFix(object, fix) }).plan;
  return {
    id: fix.id,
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
export function notice(rule: Rule, { start, end }: Span, said: Message, severity = rule.severity): Finding {
  return { rule, start, end, commentable: start, ...said, tags: [], severity, related: [], fixes: [] };
}

/** Where a finding about a whole kustomization or chart stands. */
export function firstKeyLine(text: string): Span {
  const start = Math.max(0, text.search(/^\w/m));
  return { start, end: lineEnd(text, start) };
}
