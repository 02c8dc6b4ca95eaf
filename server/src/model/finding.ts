import type { Location } from '../syntax/locate';
import type { TextEdit } from '../syntax/text';
import type { Command } from './command';
import type { Build, Skip } from './build';
import type { Rule, Severity, Tag } from './rule';
import type { Place } from './place';
import { messageKey, type Message } from './message';

export interface FileEdit extends TextEdit {
  uri: string;
}

export interface OfferedFix {
  readonly id: string;
  readonly title: string;
  /** Its rule knows of no other answer. That is needed for the proof, and is not one: see `TriedFix`. */
  readonly safe: boolean;
  /** It takes out something that was written, and puts nothing in its place. */
  readonly onlyDeletes?: boolean;
  /** The id of a better fix. This one is offered only if that one fails its trial. */
  readonly fallbackFor?: string;
  /** Worked out on demand, for the text as it was when the finding was made. Undefined if it cannot be written. */
  edits(): FileEdit[] | undefined;
}

/** A fix that has been applied to a copy of the files, and did what it should. */
export interface TriedFix {
  id: string;
  title: string;
  /** It is proven, so it may be applied unseen. */
  safe: boolean;
  edits: FileEdit[];
}

/** A report with its place in a file. Its `message` may go on to say where it arises, which `code` and `args` leave out. */
export interface Finding extends Location, Message {
  rule: Rule;
  severity: Severity;
  /** The texts that are known to be right in its place. */
  expected?: readonly string[];
  tags: readonly Tag[];
  /** Whether its file's baseline lists it. Unset if there is none. */
  known?: boolean;
  /** Those whose renders make it. Unset if its file alone is at fault. */
  builds?: readonly Build[];
  /** The part of its message that names builds. It quotes no value. */
  labels?: string;
  /** Of a notice that a build was not rendered. */
  skipCause?: Skip['cause'];
  related: (Place & { message: string })[];
  /** Candidates. Only those that pass their trial are shown. */
  fixes: OfferedFix[];
  /** Of a pasted object: the commands that cure it in its cluster. */
  commands?: Command[];
}

/** Equal for findings that say the same, wherever they stand and whichever builds make them. */
export function faultOf(finding: Finding): string {
  return `${finding.rule.id} ${messageKey(finding)}`;
}

export const isSameFault = (a: Finding, b: Finding): boolean =>
  a.rule === b.rule && a.code === b.code && messageKey(a) === messageKey(b);
