import { unknownsIn, type UnknownResult } from './unknowns';
import { resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { BASELINE_FILE } from '../config/baseline-file';
import { LOCAL_DISK } from '../files/local-disk';
import type { Lack } from '../kubernetes/cluster/lacks';
import type { Build } from '../model/build';
import { isFileUri, nameOf, pathOf } from '../model/uris';
import { requireUsable, updateBaselines, type BaselineRun } from './baseline-update';
import { Baselines } from './baselines';
import {
  deployedText,
  failuresOf,
  unlistedAmong,
  unlistedSentences,
  type BuildFailure,
  type DeployedText,
} from './deployed-text';
import type { FetchOutcome, FetchRequest } from './fetch';
import { Inputs } from './inputs';
import { unprintedSentences } from './object-counts';
import type { Observer } from './observer';
import { reachedBy } from './reached';
import { renderFor } from './render-for';
import { resultsIn, type Result } from './results';
import { withTrials } from './trials';
import { runCoverageOf, type RunCoverage } from './understood';
import type { Workspace } from './workspace';
import type { Download, FetchedDefinition, FetchedDefinitions } from './published/fetch';
import type { ValidationThreads } from './validation-threads';

const MOST_TRIAL_RENDERS = 200;
const FILES_IN_A_TURN = 20;

export interface CheckRequest {
  /** The path of one baseline for all files, or false for none. */
  baseline?: string | false;
  updateBaseline?: boolean;
  /** Writes the safe fixes first. */
  fix?: boolean;
  /** Also lists the names and selectors whose edges are unknown. */
  verbose?: boolean;
}

export interface Checked {
  results: Result[];
  /** Only if they were asked for. */
  unknowns?: UnknownResult[];
  coverage: RunCoverage;
  /** The top of the git repository that holds the paths. */
  repository?: string;
}

export interface Deployed {
  texts: DeployedText[];
  failures: BuildFailure[];
  /** One sentence for each reason why objects in plain files are not among `texts`. */
  notPrinted: string[];
  coverage: RunCoverage;
}

/** One pass over some paths on disk: `load`, then `render`, then `check`. */
export class Batch {
  private found: string[] = [];
  private wanted: Build[] = [];

  /** @param newWorkspace Makes an empty one with the same options. */
  constructor(
    private readonly workspace: Workspace,
    private readonly inputs: Inputs,
    private readonly observer: Observer,
    private readonly newWorkspace: () => Workspace,
    private readonly threads?: ValidationThreads,
  ) {}

  async load(): Promise<void> {
    const { workspace, inputs } = this;
    await inputs.load(workspace, this.observer);
    workspace.survey();
    this.found = workspace.view.uris.filter((uri) => inputs.includes(uri));
  }

  /** Which files are left out depends on the builds, and a render may show more of those. */
  private get named(): string[] {
    return this.found.filter((uri) => this.workspace.files.has(uri));
  }

  async render(): Promise<void> {
    this.wanted = await this.renderIn(
      this.workspace,
      this.named,
      (outputs) => void this.threads?.start([...outputs, ...this.named.sort()]),
    );
  }

  /** Downloads the charts, repositories and files that the builds of the paths take from elsewhere. */
  async fetch(request: FetchRequest): Promise<FetchOutcome> {
    const { workspace, named } = this;
    const scope = { builds: () => workspace.builds.wantedFor(named), render: () => this.render() };
    return (await import('./fetch')).fetchFor(workspace, scope, request);
  }

  /** Renders first, so fetch the charts before it. */
  async fetchDefinitions(
    download: Download,
    onFetched: (fetched: FetchedDefinition) => void,
  ): Promise<FetchedDefinitions> {
    await this.render();
    this.observer.clear();
    return (await import('./published/fetch')).fetchDefinitionsOf(this.workspace, download, onFetched);
  }

  /** @param notCompared Why some objects were not compared with the cluster. */
  async check(
    { baseline, updateBaseline = false, fix, verbose }: CheckRequest,
    notCompared: Lack[] = [],
  ): Promise<Checked> {
    const { workspace, inputs, observer, named } = this;
    if ((fix || updateBaseline) && workspace.view.disk !== LOCAL_DISK)
      throw new Error('A revision cannot be changed. Check it out to fix its files or to update its baseline.');
    const trialOptions = { mayRender: true, neighbours: inputs.neighbours };
    const baselines =
      baseline === false ? undefined : new Baselines(workspace, baseline ? resolve(baseline) : undefined);
    const baselineRun = baselines && this.baselineRun(baselines);
    if (fix) {
      observer.clear();
      if (baselineRun) requireUsable(baselineRun, named, updateBaseline);
      await (await import('./fix-files')).fixFiles(workspace, named, trialOptions, observer);
      await this.render();
    }

    const uris = this.filesFor(this.wanted);
    observer.clear();
    if (baselineRun) requireUsable(baselineRun, uris, updateBaseline);
    if (baselineRun && updateBaseline) await updateBaselines(baselineRun, uris);
    const results = await withTrials(
      workspace,
      { ...trialOptions, mostRenders: MOST_TRIAL_RENDERS },
      async (trials) => {
        const byFile: Result[][] = [];
        for (const [index, uri] of uris.entries()) {
          observer.show('Checking files', index, uris.length);
          // What is held weakly can be collected only after a turn of the event loop.
          if (index % FILES_IN_A_TURN === FILES_IN_A_TURN - 1) await nextTurn();
          byFile.push(await resultsIn(trials, uri, inputs.includes(uri), baselines));
        }
        return byFile.flat();
      },
    );
    observer.clear();
    this.threads?.stop();
    workspace.passed.save();
    const coverage = runCoverageOf(workspace, inputs, this.read, this.wanted, notCompared);
    const unknowns = verbose ? unknownsIn(workspace, uris) : undefined;
    return {
      results,
      unknowns,
      coverage,
      repository: workspace.view.git.repositoryOf(pathOf(workspace.view.roots[0]!)),
    };
  }

  /** In place of `check`. */
  deployed(): Deployed {
    const { workspace, inputs, named, wanted } = this;
    this.observer.clear();
    const coverage = runCoverageOf(workspace, inputs, this.read, wanted, []);
    const unlisted = unlistedAmong(workspace, named);
    const listed = named.filter((uri) => !unlisted.includes(uri));
    const [texts, failures] = [deployedText(workspace, listed, wanted), failuresOf(workspace, wanted)];
    return { texts, failures, notPrinted: [...unprintedSentences(coverage), ...unlistedSentences(unlisted)], coverage };
  }

  private get read(): string[] {
    return this.named.filter((uri) => this.inputs.namedUris.includes(uri) || nameOf(uri) !== BASELINE_FILE);
  }

  private baselineRun(baselines: Baselines): BaselineRun {
    const { workspace, inputs, observer } = this;
    return {
      workspace,
      baselines,
      inputs,
      neighbours: inputs.neighbours,
      note: (message) => observer.note(message),
      render: async () => this.filesFor(await this.renderIn(workspace, this.named)),
      widenedTo: async (folder, uris) => {
        const wider = this.newWorkspace();
        await new Inputs([folder]).load(wider, observer);
        await this.renderIn(wider, uris);
        observer.clear();
        return wider;
      },
    };
  }

  private renderIn(
    workspace: Workspace,
    uris: readonly string[],
    beforeJudging?: (ids: string[]) => void,
  ): Promise<Build[]> {
    const onProgress = (done: number, total: number): void => this.observer.show('Rendering', done, total);
    return renderFor(workspace, uris, { triesFixes: true, onProgress, beforeJudging });
  }

  private filesFor(builds: readonly Build[]): string[] {
    return [...new Set([...this.named, ...reachedBy(this.workspace, builds)])].filter(isFileUri).sort();
  }
}
