import type { Path, Value } from '../data';
import type { BuildFacts } from './build-facts';
import type { FileObject } from './file-object';
import type { Files } from './files';
import type { Place } from './place';
import type { Identity } from './identity';
import type { Delivery } from './object';
import type { Fragment, Provenance } from './provenance';
import type { BuildReport, Rule } from './rule';

/** A set of objects that are applied together: a plain folder, an overlay, a release, or what Flux or Argo CD deploys. */
export interface Build {
  /** The URI of its output, which holds in this analysis only. A plain folder has its own. Shells get `stableIdOf`. */
  id: string;
  label: string;
  /** Tells it from the others that its entry declares. Unlike the label, it is the same in every run. */
  title?: string;
  /** The URI of its kustomization, Chart.yaml or folder, or of the file that declares it to Flux or Argo CD. */
  entry: string;
  /** Set where its entry does not tell it from others, because one declaration may be deployed to several clusters. */
  address?: BuildAddress;
  /** Given to all its objects, or to those that name none. */
  namespace?: string;
  /** The ids of the builds that build on it. */
  deployedBy: readonly string[];
  /** Nothing else adds to it, so what it refers to as its own and lacks is missing. */
  isComplete: boolean;
  delivery?: Partial<Delivery>;
  /** If set, it is rendered only while one of these files is open or named. */
  onlyFor?: readonly string[];
  /** No configuration has this release. These absolute paths would add it to .leadline.yaml. */
  unconfigured?: { chart: string; values: string[] };
  /** The URIs of its chart's other values files, if nothing says how they are combined with its own. */
  otherValues?: readonly string[];
  /** The URIs of the files that it is known to read. */
  sources: readonly string[];
  reads(uri: string): boolean;
  /** The URIs of some files and folders. It reads nothing but those files and what lies in those folders. */
  within: readonly string[];
  /** The URIs of the files after an edit of which all of Flux's and Argo CD's objects are followed again. */
  plannedFrom?: readonly string[];
  /** Changes when its output may, though no source has. */
  recipe: string;
  /** What the survey can tell without running anything. A render tells them again, as far as they still hold. */
  facts?: readonly Fact[];
  /** Its objects, as far as they can be told without running anything. */
  members(files: Files): Member[];
  /** All its objects, as they are likely to be rendered. Undefined if only its tool can tell. */
  foreseen?(): Foreseen[] | undefined;
  /** The URIs of the values files that it was configured, named or opened with. */
  ownValues?: readonly string[];
  valuesSites?(): ValuesSite[];
  /** Where the paths and names in its declaration lead. */
  links?(): Link[];
  /** Where a variable that it fills in is defined. */
  variable?(name: string): Place[];
  /** What it needs from chart repositories. */
  charts?(files: Files): RemoteChart[];
  /** The git repositories and files that it needs, as far as those that are fetched show them. */
  remotes?(files: Files): Remote[];
  /** A plain folder has none: its files are its output. */
  render?(request: RenderRequest): Promise<Rendering>;
}

export interface BuildAddress {
  /** The URI of the cluster's folder, or of the file that is applied by hand. */
  root: string;
  /** From there to the build: each remote cluster on the way, the declaration, and what that generates. */
  steps: string[][];
}

export interface Foreseen {
  /** As that of a `KubeObject`. */
  kind: string;
  data(): Value;
}

export interface Link {
  from: { object: FileObject; path: Path };
  to: Place;
}

/** A place that holds values for a chart. */
export interface ValuesSite {
  uri: string;
  /** The URI of the chart's folder. */
  chart: string;
  /** The strings to enter, each inside the one before, to reach the YAML that holds them. */
  strings?: Path[];
  /** Where the values stand in the document, or in the last of those strings. */
  prefix: Path;
  /** That of the object which holds them, in a file that may have several. */
  name?: string;
}

export interface RemoteChart {
  /** A URL, or helm's `@alias`. Empty if it is not known. */
  repository: string;
  name: string;
  /** It may be a range. */
  version: string;
  isPlainHttp?: boolean;
}

export interface RemoteRepository {
  type: 'git';
  url: string;
  /** A branch, a tag, a commit, a range of versions, or `HEAD`. */
  ref: string;
}

export type Remote = RemoteRepository | { type: 'file'; url: string };

/** One object of a build. A resource that is included twice is two members. */
export interface Member {
  /** As it is deployed, without a generator's hash. */
  identity: Identity;
  /** What it is called on the way there, first as it is written. */
  earlier: Identity[];
  /** Its resource, template or generator entry. */
  declaration: Fragment;
  /** What changes it, in the order of application. */
  changes: Fragment[];
  /** The fields that name it in order to change or read it, such as a patch's target. */
  aims: { object: FileObject; path: Path }[];
}

export interface RenderRequest {
  files: Files;
  /** The target version, with its patch number. */
  release: string;
  signal: AbortSignal;
  /** The files that the reports on the build's `facts` point into. If one has changed since, so may the facts. */
  cited?: readonly string[];
  /** One of the build's `otherValues`, to try beneath its own. */
  valuesBeneath?: string;
  /** Only its output is judged, so the rules need not read its facts. */
  isForOutput?: boolean;
  /** Another number gives another run on the same inputs, as a chart's random values show. */
  take?: number;
}

/** Something that a renderer tells the rules. */
export type Fact = { [Name in keyof BuildFacts]: { name: Name; data: BuildFacts[Name] } }[keyof BuildFacts] & {
  /** Takes a report on a file that the user did not write to the text that it came from. */
  leadBack?(report: BuildReport): BuildReport;
};

/** What a rule finds wrong in the sources themselves. */
export interface SourceFault extends BuildReport {
  rule: Rule;
}

export interface Output {
  text: string;
  provenance: Provenance;
  /** What only the render can tell. */
  delivery?: Partial<Delivery>;
  /** Some of what it is made from is unknown, so what its objects leave out is too. */
  isPartial?: boolean;
  /** What was left out of it, and why. */
  omission?: Skip;
  /** Why some of its variables stay as they are written. Unlike with an omission, all its objects are there. */
  unfilled?: string;
}

/** It was left unrendered on purpose, or for a reason that is not in the files. */
export interface Skip {
  skipped: string;
  /** The tool ran and failed, though the files may not be at fault. */
  isToolError?: boolean;
  /** Where to say so, if not on the entry's first line. */
  place?: Place;
  /**
   * `elsewhere` gets no finding, because nothing can be done about it here. `tool` means that helm or kustomize is
   * missing or cannot run.
   */
  cause?: 'unfetched' | 'elsewhere' | 'tool';
}

/** The files are at fault, at this place in them as they were rendered. With no place, one of `facts` is the cause. */
export interface Failure {
  failure: string;
  /** Some text does not parse or decode, so the finding on a slip in the same file says it better. */
  isInvalidYaml?: boolean;
  place?: Place;
}

export type Rendering = (Output | Skip | Failure) & {
  facts?: readonly Fact[];
  /** What the rules make of the facts. The engine puts these in their place. */
  faults?: SourceFault[];
};

/** The same facts, for a render whose reports need one more step on their way back to the user's files. */
export function leadingBack(facts: readonly Fact[] = [], step: (report: BuildReport) => BuildReport): Fact[] {
  return facts.map((fact) => ({ ...fact, leadBack: (report) => step(fact.leadBack?.(report) ?? report) }));
}

export function skipIn(rendering: Rendering): Skip | undefined {
  return 'skipped' in rendering ? rendering : 'text' in rendering ? rendering.omission : undefined;
}

/** Spreading it would work out the fields that it leaves until they are asked for. */
export function buildWith(build: Build, fields: Partial<Build>): Build {
  return Object.assign(Object.defineProperties({}, Object.getOwnPropertyDescriptors(build)) as Build, fields);
}
