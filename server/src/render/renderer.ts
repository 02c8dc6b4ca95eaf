import type { SettingsStore } from '../config/settings';
import type { Build, Rendering } from '../model/build';
import type { Files } from '../model/files';

/** Where each remote chart was last found. Looking for one takes too long for a keystroke. */
export type ChartFolders = Map<string, string>;

export interface SurveyInput {
  files: Files;
  /** The URIs of the files that have one of the renderer's `entryNames`, or that it `declares`, sorted. */
  entries: string[];
  /** The URIs of the files that are open or named. */
  openOrNamed: string[];
  settings: SettingsStore;
  /** Paths from the command line, for every chart in place of the configured ones. */
  helmValues: readonly string[];
  /** It lasts from one survey to the next. */
  chartFolders: ChartFolders;
  /** For a renderer that `declares`, the URIs of the templates that it `mayDeclare`, sorted. */
  templates: readonly string[];
  /** What the renderer's last survey has left for this one. */
  carried?: unknown;
  /** For a renderer that `declares`, what the others have found. */
  found: readonly Build[];
  isPartial(uri: string): boolean;
  /** A path as people know it: from its workspace folder. */
  labelOf(path: string): string;
}

export interface Component {
  uri: string;
  /** Another entry lists it. */
  isListed: boolean;
}

export interface Survey {
  builds: Build[];
  /** The file is judged through a render, so by itself only its literal faults count. */
  isPartial(uri: string): boolean;
  /** The entries that are built only as a part of others. */
  components?: readonly Component[];
  /** An entry names the file or its folder in a comment, and none lists it. */
  isCommentedOut?(uri: string): boolean;
  /** The URIs of the folders that no root reaches, and whose declarations lead to paths that are gone. */
  abandoned?: readonly string[];
  /** One of its own deploys that overlay or chart, which is then not judged by itself. */
  supersedes?(other: Build): boolean;
  /** The build's output is likely to declare further builds, so it is rendered before any other is looked for. */
  isWriter?(build: Build): boolean;
  /** Takes note of what these renders declare. Returns whether the next survey will find something else. */
  learn?(renders: readonly FinishedRender[]): boolean;
  carried?: unknown;
}

export interface FinishedRender {
  build: Build;
  rendering: Rendering;
  /** As they were rendered. */
  files: Files;
}

/** A tool that turns files into objects. */
export interface Renderer {
  /** A file of one of these names starts a build. In one folder, the first that is there counts. */
  entryNames: readonly string[];
  /** Whether a file of any name may start a build. */
  declares?(uri: string, text: string): boolean;
  /** Whether a file is a template whose output may. */
  mayDeclare?(uri: string, text: string): boolean;
  survey(input: SurveyInput): Survey;
}

export function defineRenderer(renderer: Renderer): Renderer {
  return renderer;
}
