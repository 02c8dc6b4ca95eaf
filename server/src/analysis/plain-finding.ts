// A finding as a shell gets it: plain data that can be cloned, and that tells no secret.
import type { Build, Skip } from '../model/build';
import type { Command } from '../model/command';
import type { FileEdit, Finding } from '../model/finding';
import type { Place } from '../model/place';
import type { Severity, Tag } from '../model/rule';
import type { Location } from '../syntax/locate';
import { secretsOf } from './secrets';
import { stableIdOf } from './stable-ids';
import type { Workspace } from './workspace';

export type { FileEdit };

export interface BuildName {
  /** The same in every revision and on every machine. */
  id: string;
  label: string;
}

/** It has no arguments of its message, because one may be a secret. */
export interface PlainFinding extends Location {
  /** Tells it from the others of its document, as long as the text is the same. */
  key: string;
  /** The rule's id. */
  rule: string;
  code: string;
  severity: Severity;
  message: string;
  tags: readonly Tag[];
  /** The texts that are known to be right in its place. */
  expected?: readonly string[];
  /** Whether its file's baseline lists it. Unset if there is none. */
  known?: boolean;
  /** Those whose renders make it. None if its file alone is at fault. */
  builds: BuildName[];
  /** Of a notice that a build was not rendered. */
  skipCause?: Skip['cause'];
  related: (Place & { message: string })[];
  /** Candidates. `Repairs` tells which of them pass their trial, and gives their edits. */
  fixes: { id: string; title: string }[];
  /** Of a pasted object: the commands that cure it in its cluster. */
  commands?: Command[];
}

export function buildNames({ view }: Workspace, builds: readonly Build[] = []): BuildName[] {
  return builds.map((build) => ({ id: stableIdOf(view, build), label: build.label }));
}

/** Takes the findings of one document. */
export function byKey(findings: readonly Finding[]): Map<string, Finding> {
  const counts = new Map<string, number>();
  return new Map(
    findings.map((finding) => {
      const fault = `${finding.rule.id} ${finding.code} ${finding.start} ${finding.end}`;
      counts.set(fault, (counts.get(fault) ?? 0) + 1);
      return [`${fault} ${counts.get(fault)}`, finding];
    }),
  );
}

export function plainFindings(workspace: Workspace, uri: string, findings: readonly Finding[]): PlainFinding[] {
  return Array.from(byKey(findings), ([key, finding]) => {
    const { start, end, commentable, code, severity, tags, expected, known, skipCause, commands } = finding;
    const { redact } = secretsOf(workspace).about(uri, finding);
    return {
      ...{ key, start, end, commentable, code, severity, tags, expected, known, skipCause, commands },
      rule: finding.rule.id,
      message: redact(finding.message, finding.labels),
      builds: buildNames(workspace, finding.builds),
      related: finding.related.map(({ uri, start, end, message }) => ({ uri, start, end, message: redact(message) })),
      fixes: finding.fixes.map(({ id, title }) => ({ id: redact(id), title: redact(title) })),
    };
  });
}
