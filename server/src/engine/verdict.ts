import { RULES } from './rules';
import type { KubeObject } from '../model/object';
import type { Context, ObjectContext, Rule, RuleReport } from '../model/rule';
import { Computation } from './dependencies';
import { withSpecificSpeaking } from './one-finding';
import type { ObjectScope } from './queries';
import type { Settings } from '../config/settings';
import { loggable } from '../secrets/in-file';
import { DEFAULT_VERSION, parseVersion } from '../kubernetes/version';
import type { Passed } from '../model/validation';

export interface Checking {
  rules?: readonly Rule[];
  passed?: Passed;
  /** A rule threw. The others still run. */
  onRuleError(error: unknown, rule: Rule, object: KubeObject): void;
}

const rulesByKind = new WeakMap<readonly Rule[], Map<string, Rule[]>>();

function rulesFor(kind: string, rules: readonly Rule[]): Rule[] {
  const byKind = rulesByKind.get(rules) ?? new Map<string, Rule[]>();
  rulesByKind.set(rules, byKind);
  let found = byKind.get(kind);
  if (!found) byKind.set(kind, (found = rules.filter(({ kinds }) => kinds === '*' || kinds.includes(kind))));
  return found;
}

/** @param uri The file that asks. */
export function contextFor(
  scope: ObjectScope,
  settings: Pick<Settings, 'version'>,
  reader: Computation,
  uri?: string,
): Context {
  const version = settings.version ?? parseVersion(scope.surroundings.cluster?.version);
  return {
    scope: scope.queries(reader, uri),
    version: version ?? DEFAULT_VERSION,
    versionAssumed: version === undefined,
  };
}

/** What the rules say about one object, kept until something that they read changes. */
export class Verdict {
  private cached?: RuleReport[];
  readonly computation: Computation;

  constructor(
    readonly object: KubeObject,
    onStale: () => void,
  ) {
    this.computation = new Computation(() => {
      this.cached = undefined;
      onStale();
    });
  }

  reports(scope: ObjectScope, settings: Settings, checking: Checking): RuleReport[] {
    if (this.cached) return this.cached;
    const { object } = this;
    const context = { ...contextFor(scope, settings, this.computation, object.origin.uri), passed: checking.passed };
    const alone: ObjectContext = { version: context.version, versionAssumed: context.versionAssumed };
    const isOn = (rule: Rule): boolean => settings.levelOf(rule.id) !== 'off';
    const ofKind = object.guessed ? [] : rulesFor(object.kind, checking.rules ?? RULES);
    const rules = object.partial ? ofKind.filter((rule) => rule.checksPartial) : ofKind;
    const reports: RuleReport[] = [];
    const run = (rule: Rule): void => {
      if (rule.needs && !rule.needs.includes(object.kind) && scope.lacks(rule.needs, this.computation)) return;
      try {
        const found = rule.reads === 'object' ? rule.check(object, alone) : rule.check?.(object, context);
        for (const report of found ?? []) reports.push({ rule, report });
      } catch (error) {
        if (isOn(rule)) checking.onRuleError(loggable(error, object.document?.text ?? ''), rule, object);
      }
    };
    for (const rule of rules) if (isOn(rule)) run(rule);
    if (!reports.some(({ rule }) => rule.isGeneral)) return (this.cached = reports);
    // What was turned off must not come back under a general rule's id.
    for (const rule of rules) if (!isOn(rule) && !rule.isGeneral) run(rule);
    return (this.cached = withSpecificSpeaking(reports, object.data).filter(({ rule }) => isOn(rule)));
  }

  forget(): void {
    this.cached = undefined;
    this.computation.release();
  }
}
