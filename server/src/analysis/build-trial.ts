import { isDeepStrictEqual } from 'node:util';
import { stringAt } from '../data';
import {
  changedFields,
  covers,
  fieldOf,
  intendedFields,
  keysBeside,
  type OutputField,
} from '../findings/output-changes';
import { hasPatches } from '../findings/patched';
import { sourceFindings } from '../findings/project';
import type { Projected } from '../findings/projected';
import { isRepair } from '../fixes/proof';
import type { Build } from '../model/build';
import { isSameFault, type Finding } from '../model/finding';
import { readDocument } from '../syntax/document';
import { splitDocuments, type Piece } from '../syntax/split';
import type { Draft, Texts, TrialRender } from './draft';

/** One fix of one finding. */
export interface Attempt {
  uri: string;
  finding: Finding;
  /** Of the report's own fix, also where an override stands in for it. */
  fixId: string;
  /** The files that the fix edits, as it leaves them. */
  texts: Texts;
  /** The file shows the fault by itself, with no render. */
  isLiteral: boolean;
}

/** After `doubtful` or `cured with a new error`, the fix may be offered, but is not safe. */
export type Ruling = 'cured' | 'cured with a new error' | 'unharmed' | 'doubtful' | 'refused';

interface Bench {
  draft: Draft;
  reading(uris: readonly string[]): Build[];
  render(build: Build, texts?: Texts, take?: number): Promise<TrialRender>;
}

const DECLARATION = /^(HelmRelease|Kustomization|Application(Set)?) /;

const outputOf = ({ rendering }: TrialRender): string | undefined => ('text' in rendering ? rendering.text : undefined);

/** What a fix does to one build. */
export class BuildTrial {
  constructor(
    private readonly bench: Bench,
    private readonly build: Build,
    private readonly attempt: Attempt,
  ) {}

  async ruling(): Promise<Ruling> {
    const { bench, build, attempt } = this;
    const before = await bench.render(build);
    const faults = this.sightingsAmong(sourceFindings(before.rendering));
    if (faults.length > 0) return this.rulingOnSource(before, faults);
    if ('skipped' in before.rendering) return this.unseen(before);
    const after = await bench.render(build, attempt.texts);
    const [from, to] = [outputOf(before), outputOf(after)];
    if (from === undefined) return to === undefined ? this.unseen(before) : 'unharmed';
    if (to === undefined) return 'skipped' in after.rendering && this.isRepair ? 'doubtful' : 'refused';
    // Whatever reads a file has its slips.
    if (this.isRepair) return 'cured';

    const findingsBefore = bench.draft.project(before);
    const sightings = this.sightingsAmong(findingsBefore);
    if (sightings.length === 0) {
      // A base is judged by the overlays that build on it.
      const isBase = build.deployedBy.length > 0;
      // A fix to a declaration is meant to change what that deploys.
      const isDeclared = attempt.uri === build.entry && attempt.finding.rule.id.startsWith('gitops/');
      return isBase || isDeclared || !(await this.changesMore(from, to, [])) ? 'unharmed' : 'refused';
    }
    const findingsAfter = bench.draft.supposing(attempt.texts, () => bench.draft.project(after));
    const staying = sightings.filter((sighting) => !hasGone(sighting, findingsBefore, findingsAfter));
    // Mending a patch's key may uncover the same slip in the base, which is that file's to mend.
    const inEdited = findingsAfter.filter(({ uri }) => uri === attempt.uri || attempt.texts.has(uri));
    const isUncovered = (sighting: Projected): boolean =>
      sighting.report.key === true && hasGone(sighting, [], inEdited);
    if (!staying.every(isUncovered)) return 'refused';
    // A declaration's setting is meant for all that it deploys.
    if (sightings.every(({ report }) => report.setting)) return 'cured';
    const intended = sightings.flatMap((sighting) => [
      ...intendedFields(sighting, attempt.fixId),
      ...sighting.twins().map(({ object, path }) => fieldOf(object, path)),
    ]);
    if (!(await this.changesMore(from, to, intended))) {
      if (staying.length > 0 && attempt.isLiteral) return 'doubtful';
      return hasNewError(findingsBefore, findingsAfter) ? 'cured with a new error' : 'cured';
    }

    // A patch's own fix may rename its key to one that the base has, and so override that.
    const [written, fixed] = [before.files.text(attempt.uri), attempt.texts.get(attempt.uri)];
    if (!attempt.isLiteral || written === undefined || fixed === undefined) return 'refused';
    const overridden = sightings.flatMap((sighting) => keysBeside(sighting, written, fixed));
    const isPatch = sightings.every(({ object }) => {
      const source = 'text' in before.rendering ? before.rendering.provenance.sourceOf(object) : undefined;
      return source?.origin.uri !== attempt.uri;
    });
    return isPatch && !(await this.changesMore(from, to, [...intended, ...overridden])) ? 'doubtful' : 'refused';
  }

  /** Such a fix is meant to change the output, in ways that only the renderer knows. */
  private async rulingOnSource(before: TrialRender, faults: Projected[]): Promise<Ruling> {
    const { rendering } = await this.bench.render(this.build, this.attempt.texts);
    const isBroken = 'failure' in rendering && !('failure' in before.rendering);
    const [had, has] = [sourceFindings(before.rendering), sourceFindings(rendering)];
    return !isBroken && faults.every((fault) => hasGone(fault, had, has)) ? 'cured' : 'refused';
  }

  private get isRepair(): boolean {
    return this.attempt.isLiteral && isRepair(this.attempt.finding);
  }

  /** With no output to compare. */
  private unseen({ files }: TrialRender): Ruling {
    const { build, attempt } = this;
    if (this.isRepair || ![...attempt.texts.keys()].some((uri) => build.reads(uri))) return 'unharmed';
    if (!attempt.isLiteral) return build.deployedBy.length > 0 ? 'unharmed' : 'refused';
    return hasPatches(build, files) ? 'doubtful' : 'unharmed';
  }

  private sightingsAmong(projected: Projected[]): Projected[] {
    const { uri, finding } = this.attempt;
    const ofRule = projected.filter((other) => other.uri === uri && other.finding.rule === finding.rule);
    const here = ofRule.filter((other) => other.finding.start === finding.start);
    if (here.length > 0 || !this.attempt.isLiteral) return here;
    return ofRule.filter((other) => isSameFault(other.finding, finding));
  }

  /** A declaration, and a ConfigMap that holds the edited values file, are judged by what they deploy. */
  private onlyPassesOn({ document, path }: OutputField, output: string): boolean {
    if (DECLARATION.test(document)) return true;
    const texts = [...this.attempt.texts.values()];
    const holds = ({ text }: Piece): boolean => texts.includes(stringAt(readDocument(text).value, ...path) ?? '');
    return document.startsWith('ConfigMap ') && /^values/.test(String(path[1])) && splitDocuments(output).some(holds);
  }

  /** A ConfigMap of variables is judged by the builds that are filled in from it. */
  private definesVariable({ document, path }: OutputField): boolean {
    const { uri } = this.attempt;
    const isHere = ({ variable }: Build): boolean =>
      variable?.(String(path[1])).some((place) => place.uri === uri) ?? false;
    return document.startsWith('ConfigMap ') && path[0] === 'data' && this.bench.reading([uri]).some(isHere);
  }

  private async changesMore(from: string, to: string, intended: OutputField[]): Promise<boolean> {
    const all = from === to ? [] : changedFields(from, to, intended);
    const ofVariables = all.filter((field) => this.definesVariable(field)).map(({ document }) => document);
    const changed = all.filter((field) => !ofVariables.includes(field.document) && !this.onlyPassesOn(field, to));
    if (changed.length === 0) return false;
    // A chart's random passwords and certificates differ in any two renders.
    const again = outputOf(await this.bench.render(this.build, undefined, 2)) ?? from;
    const random = changedFields(from, again, []);
    return changed.some((field) => !random.some((other) => covers(other, field)));
  }
}

/** The items of a list move up when one is removed, so a finding has also gone if its object has fewer like it. */
function hasGone(sighting: Projected, before: Projected[], after: Projected[]): boolean {
  const { document } = fieldOf(sighting.object);
  const alike = (among: Projected[]): Projected[] =>
    among.filter(
      ({ finding, object }) => finding.rule === sighting.finding.rule && fieldOf(object).document === document,
    );
  // The same complaint about another value has not gone.
  const isSameComplaint = ({ report }: Projected): boolean =>
    isDeepStrictEqual(report.path, sighting.report.path) && report.code === sighting.report.code;
  const left = alike(after);
  return left.length < alike(before).length || !left.some(isSameComplaint);
}

function hasNewError(before: Projected[], after: Projected[]): boolean {
  // The items of a list may have moved.
  const complaintOf = ({ object, finding, report }: Projected): string =>
    `${fieldOf(object).document} ${finding.rule.id} ${report.code} ${report.path?.filter((step) => typeof step === 'string')}`;
  const known = new Set(before.map(complaintOf));
  return after.some((one) => one.finding.severity === 'error' && !known.has(complaintOf(one)));
}
