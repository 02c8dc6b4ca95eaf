import { EVERYWHERE } from '../config/settings';
import type { ValueMap } from '../data';
import type { JudgedObject } from '../engine/live';
import { RULES } from '../engine/rules';
import type { Checking } from '../engine/verdict';
import { LOCAL_DISK } from '../files/local-disk';
import { RevisionDisk } from '../files/revision/revision-disk';
import type { Storage } from '../files/storage';
import { fileUri } from '../model/uris';
import { Batch } from './batch';
import type { ClusterLink } from './cluster-link';
import { declarationFinder, type DeclarationFinder } from './declarations';
import { Inputs } from './inputs';
import type { Observer } from './observer';
import { Workspace } from './workspace';

export interface AnalysisOptions extends Pick<Checking, 'onRuleError'> {
  /** Paths of values files for every chart. */
  helmValues?: readonly string[];
  kubernetesVersion?: string;
  /** Takes the files of the repository around `folder` from this branch, tag or commit, and not from its work tree. */
  revision?: { folder: string; name: string };
}

/** All that a shell holds. Each one has its own files, builds and cluster. */
export class Analysis {
  /** Sorted by id. */
  static readonly rules = RULES;

  readonly cluster: ClusterLink;
  /** The hash of the revision's commit. Unset for the work tree. */
  readonly commit?: string;
  protected readonly workspace: Workspace;

  /** Throws if the revision cannot be read. */
  constructor(private readonly options: AnalysisOptions) {
    const revision = options.revision && new RevisionDisk(options.revision.folder, options.revision.name);
    this.commit = revision?.commit;
    this.workspace = workspaceWith(options, revision ?? LOCAL_DISK);
    this.cluster = this.workspace;
  }

  /** Throws if a path does not exist. `readStdin` gives what the path `-` stands for. */
  batch(paths: readonly string[], observer: Observer, readStdin?: () => Promise<Buffer>): Batch {
    const { workspace, options } = this;
    const { disk } = workspace.view;
    return new Batch(workspace, new Inputs(paths, readStdin, disk), observer, () => workspaceWith(options, disk));
  }

  /** Takes the configuration that holds in a folder, and none of its other files. */
  configureFrom(folder: string): void {
    this.workspace.setRoots([fileUri(folder)]);
    this.workspace.loadSurroundings(folder);
  }

  /** The findings of live objects, which no file sees. */
  judge(objects: ValueMap[]): JudgedObject[] {
    this.workspace.browsed.apply({ changed: objects });
    return this.workspace.browsed.takeJudged();
  }

  /** The answer holds until a file changes. */
  findDeclarations(): DeclarationFinder {
    this.workspace.survey();
    return declarationFinder(this.workspace);
  }
}

function workspaceWith({ onRuleError, helmValues = [], kubernetesVersion }: AnalysisOptions, disk: Storage): Workspace {
  const workspace = new Workspace({ helmValues, onRuleError, disk });
  for (const path of helmValues) workspace.view.boundary.admit(path);
  if (kubernetesVersion) workspace.view.setEditorSettings(EVERYWHERE, { kubernetesVersion });
  return workspace;
}
