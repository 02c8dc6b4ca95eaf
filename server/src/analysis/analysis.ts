import { join } from 'node:path';
import { EVERYWHERE } from '../config/settings';
import type { ValueMap } from '../data';
import { RULES } from '../engine/rules';
import { LOCAL_DISK } from '../files/local-disk';
import { RevisionDisk } from '../files/revision/revision-disk';
import type { Storage } from '../files/storage';
import { describe } from '../model/object';
import type { Rule } from '../model/rule';
import { fileUri } from '../model/uris';
import { Batch } from './batch';
import { clusterLinkTo, type ClusterLink, type LiveFindings } from './cluster-link';
import { findDeclarations, type DeclarationPlace, type DeclarationQuestion } from './declarations';
import { Inputs } from './inputs';
import type { Observer } from './observer';
import { Workspace } from './workspace';
import { catalogsOf } from './published/catalogs';
import { useSpawner } from '../render/spawner';
import type { Cache } from '../cache/cache';
import { unrepeatable } from '../cache/observations';
import { ValidationThreads } from './validation-threads';

export type RuleDescription = Pick<Rule, 'id' | 'severity' | 'summary' | 'explanation'>;

export interface AnalysisOptions {
  /** A rule threw on an object, such as `Service "web"`. The others still run. */
  onRuleError(error: unknown, where: { rule: string; object: string; uri: string }): void;
  /** Paths of values files for every chart. */
  helmValues?: readonly string[];
  kubernetesVersion?: string;
  /** Folders and URLs that hold definitions. */
  catalogs?: readonly string[];
  /** Where renders and verdicts are kept for later runs. */
  cache?: Cache;
  /** A large batch may use the other cores. Only the command line has the bundle that they run. */
  usesThreads?: boolean;
  /** Takes the files of the repository around `folder` from this branch, tag or commit, and not from its work tree. */
  revision?: { folder: string; name: string };
}

/** All that a shell holds. Each one has its own files, builds and cluster. */
export class Analysis {
  /** For a program that is installed, and so has the spawner's bundle beside it. */
  static useSpawner(): void {
    useSpawner(join(__dirname, 'spawner.js'));
  }

  /** Sorted by id. */
  static get rules(): RuleDescription[] {
    return RULES.map(({ id, severity, summary, explanation }) => ({ id, severity, summary, explanation }));
  }

  readonly cluster: ClusterLink;
  /** The hash of the revision's commit. Unset for the work tree. */
  readonly commit?: string;
  protected readonly workspace: Workspace;

  /** Throws if the revision cannot be read. */
  constructor(private readonly options: AnalysisOptions) {
    const revision = options.revision && new RevisionDisk(options.revision.folder, options.revision.name);
    this.commit = revision?.commit;
    this.workspace = workspaceWith(options, revision ?? LOCAL_DISK);
    this.cluster = clusterLinkTo(this.workspace);
  }

  /** Throws if a path does not exist. `readStdin` gives what the path `-` stands for. */
  batch(paths: readonly string[], observer: Observer, readStdin?: () => Promise<Buffer>): Batch {
    const { workspace, options } = this;
    const { disk } = workspace.view;
    const threads = options.usesThreads
      ? new ValidationThreads(workspace, join(__dirname, 'validation-worker.js'))
      : undefined;
    return new Batch(
      workspace,
      new Inputs(paths, readStdin, disk),
      observer,
      () => workspaceWith(options, disk),
      threads,
    );
  }

  /** Takes the configuration that holds in a folder, and none of its other files. */
  configureFrom(folder: string): void {
    this.workspace.setRoots([fileUri(folder)]);
    this.workspace.loadSurroundings(folder);
  }

  /** The findings of live objects, which no file sees. */
  judge(objects: ValueMap[]): LiveFindings[] {
    this.cluster.browsed.apply({ changed: objects });
    return this.cluster.browsed.takeJudged();
  }

  /** One answer for each question. */
  findDeclarations(questions: readonly DeclarationQuestion[]): (DeclarationPlace | undefined)[] {
    this.workspace.survey();
    return findDeclarations(this.workspace, questions);
  }
}

function workspaceWith(options: AnalysisOptions, disk: Storage): Workspace {
  const { onRuleError, helmValues = [], kubernetesVersion, catalogs = [], cache } = options;
  const workspace = new Workspace({
    helmValues,
    catalogs,
    shippedDefinitions: join(__dirname, 'definitions'),
    disk,
    cache,
    onRuleError(error, rule, object) {
      unrepeatable();
      onRuleError(error, { rule: rule.id, object: describe(object), uri: object.origin.uri });
    },
  });
  for (const path of helmValues) workspace.view.boundary.admit(path);
  // No .leadline.yaml is read yet, so these are the ones that the user has named.
  for (const folder of catalogsOf(catalogs, workspace.settings).folders) {
    if (catalogs.length > 0 && !disk.isFolder(folder))
      throw new Error(`The catalogue ${folder} is neither a folder nor an http or https URL.`);
    workspace.view.boundary.admit(folder);
  }
  if (kubernetesVersion) workspace.view.setEditorSettings(EVERYWHERE, { kubernetesVersion });
  return workspace;
}
