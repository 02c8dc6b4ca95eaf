// A fix is judged by applying it to a copy of the files, and looking at every build that reads them.
import { editsOf, inOrder } from '../fixes/candidates';
import { Prover, type Proof } from '../fixes/proof';
import type { Build } from '../model/build';
import { isSameFault, type FileEdit, type Finding, type OfferedFix, type TriedFix } from '../model/finding';
import { BuildTrial, type Attempt, type Ruling } from './build-trial';
import { Draft, type TrialRender } from './draft';
import { TrialRenders } from './trial-renders';
import type { Workspace } from './workspace';
import { TrialBudget } from './trial-budget';

/** Each trial in the engine checks a file again, so without a limit the work would grow with the square of the faults. */
const ENGINE_BUDGET = { trials: 100, objects: 10_000, characters: 1_000_000 };

export interface TrialOptions {
  /** False in a workspace that is not trusted. */
  mayRender: boolean;
  signal?: AbortSignal;
  /** In small renders. The builds of a fix that this does not pay for count as builds that cannot be rendered. */
  mostRenders?: number;
  /** Builds from beyond the workspace's folders, which may read its files too. */
  neighbours?(): readonly Build[];
}

/** Tries fixes on one state of a workspace. Its promises reject once the signal is aborted. */
export class Trials {
  readonly draft: Draft;
  private readonly renders: TrialRenders;
  private prover?: Prover;
  private builds?: Build[];
  private readonly budget = { ...ENGINE_BUDGET };
  private readonly renderBudget?: TrialBudget;
  private objectCount?: number;

  constructor(
    readonly workspace: Workspace,
    private readonly options: TrialOptions,
  ) {
    this.draft = new Draft(workspace);
    this.renders = new TrialRenders(workspace, options.signal ?? new AbortController().signal);
    if (options.mostRenders !== undefined) this.renderBudget = new TrialBudget(workspace, options.mostRenders);
  }

  /** Those of a finding's fixes that pass, the best first. */
  async fixesOf(uri: string, finding: Finding): Promise<TriedFix[]> {
    return (await this.fixesOfAll(uri, [finding]))[0]!;
  }

  /** It goes in rounds of one fix for each finding, so that the budgets are spent in the same order in every run. */
  async fixesOfAll(uri: string, findings: readonly Finding[]): Promise<TriedFix[][]> {
    const all = findings.map((finding) => ({ finding, offered: [...inOrder(finding.fixes)], tried: [] as TriedFix[] }));
    const tryNext = async ({ finding, offered, tried }: (typeof all)[number]): Promise<void> => {
      const fix = offered.shift()!;
      if (tried.some(({ id }) => id === fix.fallbackFor)) return;
      const passed = await this.attempt(uri, finding, fix);
      if (passed) tried.push(passed);
    };
    for (let open; (open = all.filter(({ offered }) => offered.length > 0)).length > 0;)
      await Promise.all(open.map(tryNext));
    return all.map(({ tried }) => tried);
  }

  async attempt(uri: string, finding: Finding, fix: OfferedFix): Promise<TriedFix | undefined> {
    const edits = this.editsOf(uri, finding, fix);
    if (!edits) return undefined;
    const readers = this.reading(edits.map((edit) => edit.uri));
    const showing = this.workspace.builds.wantedFor([uri]);
    const builds = [...readers, ...showing.filter((build) => !readers.some((reader) => reader.id === build.id))];
    if (builds.length === 0) return this.attemptInFile(uri, finding, fix, edits);

    // An override leaves the fault in its file, so only a render can show that it works.
    const isLiteral = !fix.fallbackFor && this.isOwn(uri, finding);
    const { id, title } = fix;
    const tried = isLiteral
      ? this.attemptInFile(uri, finding, fix, edits)
      : { id, title, edits, safe: this.prove(uri, finding, fix, edits) !== undefined };
    if (!tried) return undefined;
    const attempt: Attempt = {
      uri,
      finding,
      fixId: fix.fallbackFor ?? id,
      texts: this.draft.textsAfter(edits),
      isLiteral,
    };
    const isPaid = this.renderBudget?.pay(builds, attempt.texts) ?? true;
    const bench = isPaid
      ? this
      : { draft: this.draft, reading: this.reading.bind(this), render: async (build: Build) => this.untried(build) };
    const rulings: Ruling[] = await Promise.all(builds.map((build) => new BuildTrial(bench, build, attempt).ruling()));
    const hasNewError = rulings.includes('cured with a new error');
    if (rulings.includes('refused') || !(isLiteral || hasNewError || rulings.includes('cured'))) return undefined;
    return { ...tried, safe: tried.safe && !hasNewError && !rulings.includes('doubtful') };
  }

  editsOf(uri: string, finding: Finding, fix: OfferedFix): FileEdit[] | undefined {
    return editsOf(uri, finding, fix, (edited) => this.draft.text(edited));
  }

  /** For a finding that its file has by itself. Past the budget a fix is still offered, but needs its proof to cure. */
  attemptInFile(uri: string, finding: Finding, fix: OfferedFix, edits: FileEdit[]): TriedFix | undefined {
    const { id, title } = fix;
    const proof = this.prove(uri, finding, fix, edits);
    if (!this.spend(uri)) return { id, title, edits, safe: proof?.isCured === true };
    return this.cures(uri, finding, edits) ? { id, title, edits, safe: proof !== undefined } : undefined;
  }

  private prove(uri: string, finding: Finding, fix: OfferedFix, edits: FileEdit[]): Proof | undefined {
    if (!fix.safe) return undefined;
    this.prover ??= new Prover(this.workspace.engine);
    return this.prover.prove(uri, this.draft.text(uri), finding, fix, edits);
  }

  private cures(uri: string, finding: Finding, edits: readonly FileEdit[]): boolean {
    const { draft } = this;
    const growth = edits
      .filter((edit) => edit.uri === uri && edit.end <= finding.start)
      .reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);
    const alikeAt = (offset: number): Finding[] =>
      [...draft.ownFindings(uri, offset)].filter((other) => isSameFault(other, finding));
    const countBefore = alikeAt(finding.start).length;
    const moved = finding.start + growth;
    const left = draft.supposing(draft.textsAfter(edits), () => alikeAt(moved));
    // Another like it may have been hidden behind this one.
    return left.length < countBefore || !left.some(({ start }) => start === finding.start || start === moved);
  }

  reading(uris: readonly string[]): Build[] {
    this.builds ??= this.findBuilds();
    return this.builds.filter((build) => uris.some((uri) => build.reads(uri)));
  }

  /** Renders the draft, with these texts over it. */
  async render(build: Build, texts: Attempt['texts'] = new Map(), take?: number): Promise<TrialRender> {
    const edited = new Map([...this.draft.edited, ...texts]);
    return this.options.mayRender ? this.renders.render(build, edited, take) : this.untried(build, edited);
  }

  private untried(build: Build, edited: Attempt['texts'] = this.draft.edited): TrialRender {
    return { build, files: this.workspace.view.snapshot(edited), rendering: { skipped: 'it was not tried' } };
  }

  private isOwn(uri: string, finding: Finding): boolean {
    return [...this.draft.ownFindings(uri, finding.start)].some(
      (own) => own.start === finding.start && isSameFault(own, finding),
    );
  }

  private findBuilds(): Build[] {
    const byId = new Map(this.workspace.builds.all.map((build) => [build.id, build]));
    for (const neighbour of this.options.neighbours?.() ?? [])
      byId.set(neighbour.id, { ...(byId.get(neighbour.id) ?? neighbour), deployedBy: neighbour.deployedBy });
    return [...byId.values()];
  }

  private spend(uri: string): boolean {
    const { budget } = this;
    if (Object.values(budget).some((left) => left <= 0)) return false;
    // A rule may weigh all the objects of a kind against each other.
    this.objectCount ??= [...this.workspace.files.values()].reduce((sum, file) => sum + file.objects.length, 0);
    budget.trials--;
    budget.objects -= this.objectCount;
    budget.characters -= this.draft.text(uri).length;
    return true;
  }
}

export async function withTrials<T>(
  workspace: Workspace,
  options: TrialOptions,
  use: (trials: Trials) => Promise<T>,
): Promise<T> {
  const trials = new Trials(workspace, options);
  try {
    return await use(trials);
  } finally {
    trials.draft.dispose();
  }
}
