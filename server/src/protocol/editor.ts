import {
  NotificationType,
  NotificationType0,
  type Position,
  type Range,
  RequestType,
} from 'vscode-languageserver-protocol';

/** For Node, when it starts the server. By default the young generation grows while indexing and keeps that memory. */
export const SERVER_NODE_FLAGS: readonly string[] = ['--max-semi-space-size=2'];

export interface InitializationOptions {
  /** False in an untrusted workspace: nothing is rendered and nothing connects. */
  trusted?: boolean;
  /** Another extension already shows YAML syntax errors. */
  yamlSyntaxShownElsewhere?: boolean;
  /** The client runs `leadline.fetchCharts` itself, so the server does not announce that command. */
  hasFetchCommand?: boolean;
}

export const EnvironmentChanged = new NotificationType<InitializationOptions>('leadline/environmentChanged');

/** Empty while no editor has the focus. */
export interface Caret {
  uri?: string;
  position?: Position;
}

/** With this, what is being typed gets no squiggle until the caret has left it. Without it, a pause stands for that. */
export const CaretMoved = new NotificationType<Caret>('leadline/caretMoved');

export interface TextCheck {
  isIgnored: boolean;
  /** How many were understood. */
  objects: number;
  findings: number;
  firstFinding?: Range;
}

/** Reads an open document as text that may hold anything, from now until it is closed. */
export const CheckText = new RequestType<{ uri: string }, TextCheck, void>('leadline/checkText');

export interface FileCoverage {
  /** Such as `3 objects`, or `ignored`. */
  checked: string;
  /** The target version, and where it comes from. */
  version?: { name: string; source: string };
  /** Sentences on what was not checked. */
  gaps: string[];
}

/** Null for a document that is not about Kubernetes. */
export const GetCoverage = new RequestType<{ uri: string }, FileCoverage | null, void>('leadline/coverage');
/** The answer to that may have changed. Sent only to a client that has asked. */
export const CoverageChanged = new NotificationType0('leadline/coverage/changed');
