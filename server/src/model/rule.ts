import type { Path, Value } from '../data';
import type { LiveNeed } from '../kubernetes/cluster/resources';
import type { Version } from '../kubernetes/version';
import type { Edit } from '../syntax/edit';
import type { BuildFacts } from './build-facts';
import type { Command, CommandId } from './command';
import type { FileObject } from './file-object';
import type { Message } from './message';
import type { KubeObject } from './object';
import type { DefinitionScope, Scope } from './scope';
import type { Spot } from './spot';
import type { Passed } from './validation';

export type Severity = 'error' | 'warning' | 'info';

export type { Spot };

/** What other code may need to know of a report, whatever its rule. */
export type Tag =
  /** The text has no effect, and is shown faded. */
  | 'unnecessary'
  /** A plain YAML error, which the editor leaves to another extension if one shows them. */
  | 'yaml-error'
  /** The API server refuses the object for it. */
  | 'refused'
  /** The value has the wrong form, though the API server may accept it. */
  | 'malformed'
  /** Something that is required is not written, so it may be yet to be typed. */
  | 'incomplete';

export function without(tags: readonly Tag[] = [], ...dropped: Tag[]): Tag[] {
  return tags.filter((tag) => !dropped.includes(tag));
}

export interface Fix {
  /** Tells it from the other fixes of its report, as in `remove` or `use:Retain`. */
  id: string;
  title: string;
  /** The rule knows of no other answer. Fix-all and `--fix` apply it only if `fixes/proof.ts` agrees. */
  safe?: boolean;
  /** Set if it may also be printed as a command for the live object. */
  commandId?: CommandId;
  /**
   * Applied in order, to the reported object unless they name another. List edits from the last index or offset to
   * the first. A fix that cannot be written, as on a live object, is not offered.
   */
  edits: (Edit & { object?: KubeObject })[];
}

export interface Report extends Spot, Message {
  tags?: readonly Tag[];
  /** If not the rule's own. */
  severity?: Severity;
  /** Of a general rule's report on a misspelt or misplaced key: the field that it was meant to be. */
  meant?: Path;
  /** Other fields at which the API server names this fault, so that a general rule stays quiet there too. */
  alsoAbout?: Path[];
  /** The other fields of the object that this one conflicts with. A build that sets one of them is shown the fault there. */
  against?: Path[];
  /** The field of a Flux or Argo CD declaration that cures it. All such reports of a rule become one finding there. */
  setting?: { path: Path; value?: string };
  /** The values that would do, if they can be listed. */
  supported?: readonly Value[];
  /** Of a text that is too long: the length that would do. */
  longest?: number;
  /** Of a value of the wrong type: whether a string would be right. */
  wantsString?: boolean;
  related?: (Spot & { object: KubeObject; message: string })[];
  /** The best first. */
  fixes?: Fix[];
  /** The fault and its cure, each in at most 24 characters and with no address, for rows of the node view. */
  brief?: { fault: string; cure: string };
  /** Shell commands that help with the cure, as words. The node view offers them for copying. */
  commands?: { title: string; words: string[]; commandId?: CommandId }[];
  /** Of a pasted object: the commands that cure it in its cluster. */
  cures?: Command[];
}

/** A report on a source of a build. Its object holds the file as it was rendered. */
export interface BuildReport {
  object: FileObject;
  report: Report;
  /** The same fault, told where it is mended. */
  shownAt?: { object: FileObject; report: Report };
}

export function reportAt({ object, path }: { object: FileObject; path: Path }, report: Report): BuildReport {
  return { object, report: { path, ...report } };
}

/** Each is called once for each fact of its name. */
export type BuildChecks = { [Name in keyof BuildFacts]?: (fact: BuildFacts[Name]) => Iterable<BuildReport> };

/** What every rule is told. */
export interface ObjectContext {
  version: Version;
  /** Neither the settings nor a cluster name a version, so `version` is the default. */
  versionAssumed: boolean;
}

export interface DefinitionContext extends ObjectContext {
  scope: DefinitionScope;
  passed?: Passed;
}

export interface Context extends DefinitionContext {
  scope: Scope;
}

interface RuleBase {
  /** `family/name`, as its file is named. */
  id: string;
  /** The highest that it reports. */
  severity: Severity;
  /** One sentence, for lists of rules. */
  summary: string;
  /** Markdown without headings: what Kubernetes does, and the cure. */
  explanation: string;
  /** `*` is every object. None, if the workspace reports under this id itself. */
  kinds: readonly string[] | '*';
  /** It also runs on partial objects, where it must conclude nothing from what is absent. */
  checksPartial?: boolean;
  /** It stays quiet about a field on which a rule that is not general reports an error. */
  isGeneral?: boolean;
  /** A rule about objects has these too if a build can show more of the same fault. */
  checkBuild?: BuildChecks;
}

// A method would accept a function that asks for more than it is given.
type Check<Given> = (object: KubeObject, context: Given) => Iterable<Report>;

/** Its reports follow from the object, with its text and origin, and from the version. */
interface ObjectRule extends RuleBase {
  reads: 'object';
  needs?: never;
  live?: never;
  check: Check<ObjectContext>;
}

/** It also reads the definitions of kinds, and no other object. */
interface DefinitionRule extends RuleBase {
  reads: 'definition';
  needs?: never;
  live?: never;
  check: Check<DefinitionContext>;
}

/** It looks across objects. */
interface ScopeRule extends RuleBase {
  reads: 'scope';
  /** It can report only if an object of one of these kinds exists, and is skipped while none does. */
  needs?: readonly [string, ...string[]];
  /**
   * What it reads of a cluster through its scope while cluster checks are on. The watches, the dump command and the
   * documented role follow from this.
   */
  live?: readonly LiveNeed[];
  check: Check<Context>;
}

/** It reads only what the renderers tell of builds. */
interface BuildRule extends RuleBase {
  reads: 'build';
  needs?: never;
  live?: never;
  check?: never;
  checkBuild: BuildChecks;
}

/** The workspace reports under its id, and the engine has nothing to run. */
interface ReportedRule extends RuleBase {
  reads?: never;
  needs?: never;
  live?: never;
  check?: never;
  checkBuild?: never;
}

export type Rule = ObjectRule | DefinitionRule | ScopeRule | BuildRule | ReportedRule;

export function defineRule(rule: Rule): Rule {
  return rule;
}

/** Aims edits at another object than the reported one. */
export function editsTo(object: KubeObject, ...edits: Edit[]): Fix['edits'] {
  return edits.map((edit) => ({ ...edit, object }));
}

export interface RuleReport {
  rule: Rule;
  report: Report;
}

/** As GitHub and VS Code name the rule's heading. */
export function ruleAnchor(id: string): string {
  return id.replace('/', '');
}
