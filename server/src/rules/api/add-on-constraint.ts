import {
  at,
  isMap,
  isUnknown,
  listAt,
  samePath,
  select,
  startsWithPath,
  type Path,
  type Selected,
  type Value,
} from '../../data';
import { facts } from '../../ecosystem/all';
import type { Constraint } from '../../ecosystem/constraint';
import { defineMessages } from '../../model/message';
import { defineRule, type Fix, type Report } from '../../model/rule';
import { quote } from '../../model/wording';
import { nearMiss } from '../../near-miss';
import { extentOf } from '../../predictions/api/extent';
import { set } from '../../syntax/edit';
import { mismatchesOf } from './shared/mismatches';
import { refusalsOf } from './shared/refusals';
import { fieldName } from './shared/wording';

const CONSTRAINTS = facts((product) => product.constraints);
const SECONDS: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400, w: 604_800, y: 31_536_000 };

const say = defineMessages({
  wrongForm: '{field} must be {form}, or {outcome}.',
  misspelt: '{text} is not a known option, so {outcome}. Did you mean {meant}?',
  tooGreat: '{field} ({value}) must be {relation} {other} ({limit}), or {outcome}.',
  missing: '{field} is missing here, so {outcome}.',
  both: '{field} and {other} exclude each other, so {outcome}.',
  repeated: 'An earlier item also has the {field} {value}, so {outcome}.',
});

export default defineRule({
  id: 'api/add-on-constraint',
  severity: 'warning',
  summary: "An add-on's object breaks a rule that its fields and types do not show.",
  explanation: `
Operators and their webhooks check more than the shape of an object. The Prometheus operator drops a monitor whose \`scrapeTimeout\` is
longer than its \`interval\`, cert-manager and Flux take no duration in days, and Argo CD ignores a sync option that is misspelled.
Leadline knows such rules of Argo CD, cert-manager, CloudNativePG, External Secrets, Flux, Gateway API, KEDA and the Prometheus operator,
and counts the fields of a cron schedule for K8up, Longhorn, Velero and VolSync too.`,
  kinds: [...new Set(CONSTRAINTS.flatMap(({ kinds }) => kinds))],
  reads: 'definition',
  checksPartial: true,
  *check(object, context) {
    const extent = extentOf(object);
    if (extent === 'none') return;
    const reports = CONSTRAINTS.filter(({ kinds }) => kinds.includes(object.kind))
      .filter((constraint) => extent === 'whole' || !('requires' in constraint))
      .flatMap((constraint) =>
        constraint.at
          .flatMap((pattern) => select(object.data, pattern))
          .filter(({ value }) => value !== null && !isUnknown(value))
          .filter(({ path, value }) => constraint.when?.(value, at(object.data, ...path.slice(0, -1))) ?? true)
          .flatMap((found) => breaches(constraint, found)),
      );
    if (reports.length === 0) return;
    // What a definition shows has its own finding.
    const told = [
      ...refusalsOf(object, context, 'missing-field'),
      ...(['invalid-value', 'wrong-type', 'unknown-field'] as const).flatMap((reason) => [
        ...refusalsOf(object, context, reason),
        ...mismatchesOf(object, context, reason),
      ]),
    ];
    const isTold = (own: Path): boolean =>
      told.some(({ path }) => startsWithPath(path, own) || samePath(path, own.slice(0, -1)));
    yield* reports.filter(({ path }) => !isTold(path!));
  },
});

const changeTo = (path: Path, meant: string): Fix => ({
  id: `use:${meant}`,
  title: `Change to ${meant}`,
  edits: [set(path, meant)],
});

function breaches(constraint: Constraint, { path, value }: Selected): Report[] {
  const { outcome } = constraint;
  if ('form' in constraint) {
    const { pattern, name } = constraint.form;
    if (typeof value !== 'string' || value === '' || pattern.test(value)) return [];
    const meant = constraint.form.meant?.(value);
    const fixes = meant && pattern.test(meant) ? [changeTo(path, meant)] : [];
    return [{ path, ...say.wrongForm({ field: fieldName(path), form: name, outcome }), fixes }];
  }
  if ('knownTexts' in constraint) {
    const meant = !constraint.knownTexts.includes(String(value)) && nearMiss(String(value), constraint.knownTexts);
    if (!meant) return [];
    const fixes = [changeTo(path, meant)];
    return [{ path, ...say.misspelt({ text: quote(value), outcome, meant }), fixes }];
  }
  if ('ordered' in constraint) {
    const [field, other] = constraint.ordered;
    const [own, limit] = [at(value, field), at(value, other)];
    const isWrong = constraint.orEqual ? amountOf(own) > amountOf(limit) : amountOf(own) >= amountOf(limit);
    const relation = constraint.orEqual ? 'at most' : 'less than';
    const said = say.tooGreat({ field, value: String(own), relation, other, limit: String(limit), outcome });
    return isWrong ? [{ path: [...path, field], against: [[...path, other]], ...said }] : [];
  }
  if ('requires' in constraint) {
    const field = constraint.requires;
    return isMap(value) && value[field] == null
      ? [{ path, tags: ['incomplete'], ...say.missing({ field, outcome }) }]
      : [];
  }
  if ('excludes' in constraint) {
    const [field, other] = constraint.excludes;
    const hasBoth = constraint.excludes.every((key) => Object.keys(at(value, key) ?? '').length > 0);
    return hasBoth ? [{ path: [...path, field], key: true, ...say.both({ field, other, outcome }) }] : [];
  }
  const field = constraint.uniqueBy;
  const names = listAt(value).map((item) => at(item, field));
  return names.flatMap((name, index) =>
    typeof name === 'string' && !isUnknown(name) && names.indexOf(name) < index
      ? { path: [...path, index, field], ...say.repeated({ field, value: quote(name), outcome }) }
      : [],
  );
}

/** A number, or a duration in seconds. Anything else is NaN, with which no comparison holds. */
function amountOf(value: Value | undefined): number {
  if (typeof value !== 'string') return typeof value === 'number' ? value : NaN;
  const parts = /^([\d.]+(ms|[smhdwy]))+$/.test(value) ? [...value.matchAll(/([\d.]+)(ms|\w)/g)] : [];
  return parts.reduce((sum, [, count, unit]) => sum + Number(count) * SECONDS[unit!]!, 0) || NaN;
}
