// Runs the rules that read what renderers tell of builds.
import { buildWith, type Build, type Fact, type SourceFault } from '../model/build';
import type { Files } from '../model/files';
import type { BuildReport, Rule } from '../model/rule';
import { documentsOf } from '../render/sources';
import { loggable } from '../secrets/in-file';
import { RULES } from './rules';
import type { Checking } from './verdict';

/** The same build, with the rules' `faults` in each of its renders. */
export function withChecks(build: Build, files: Files, checking: Checking): Build {
  // A render gives the facts of the survey again, unless their files have changed.
  const known = new WeakMap<Fact, SourceFault[]>();
  const onError = (error: unknown, rule: Rule): void =>
    checking.onRuleError(loggable(error, files.text(build.entry) ?? ''), rule, documentsOf(files, build.entry)[0]!);
  const faultsOf = (facts: readonly Fact[] = []): SourceFault[] =>
    facts.flatMap((fact) => {
      if (!known.has(fact)) known.set(fact, faultsIn(fact, checking.rules ?? RULES, onError));
      return known.get(fact)!;
    });

  const surveyed = faultsOf(build.facts);
  // A finding is shown, moved and cured only in files that its build reads.
  const places = surveyed.flatMap((fault) => [fault, ...(fault.report.related ?? [])]);
  const cited = [...new Set(places.map(({ object }) => object.origin.uri))];
  const render: Build['render'] = async (request) => {
    // A render is kept for long, and its facts can be large.
    const { facts, ...rendering } = await build.render!({ ...request, cited });
    return { ...rendering, faults: request.isForOutput ? [] : faultsOf(facts) };
  };
  if (surveyed.length === 0) return buildWith(build, { render });
  return {
    ...build,
    sources: [...new Set([...build.sources, ...cited])],
    within: [...build.within, ...cited],
    plannedFrom: build.plannedFrom && [...build.plannedFrom, ...cited],
    reads: (uri) => cited.includes(uri) || build.reads(uri),
    // A change to another build can bring or cure a fault of this one.
    recipe: JSON.stringify([build.recipe, surveyed.map(({ rule, report }) => [rule.id, report.code, report.args])]),
    render,
  };
}

export function faultsIn(
  { name, data, leadBack = (report) => report }: Fact,
  rules: readonly Rule[],
  onError: (error: unknown, rule: Rule) => void,
): SourceFault[] {
  const faults: SourceFault[] = [];
  for (const rule of rules) {
    const check = rule.checkBuild?.[name] as ((fact: Fact['data']) => Iterable<BuildReport>) | undefined;
    try {
      for (const report of check?.(data) ?? []) faults.push({ ...leadBack(report), rule });
    } catch (error) {
      onError(error, rule);
    }
  }
  return faults;
}
