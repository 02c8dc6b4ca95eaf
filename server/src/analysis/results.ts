import { relative, sep } from 'node:path';
import type { Span } from '../data';
import type { Command } from '../model/command';
import type { Finding } from '../model/finding';
import type { Severity } from '../model/rule';
import { pathOf } from '../model/uris';
import { staysIn } from './fix-all';
import { buildNames, type BuildName } from './plain-finding';
import { secretsOf } from './secrets';
import type { Trials } from './trials';
import type { Baselines } from './baselines';

/** Lines and columns count from 1, columns in UTF-16 code units. */
export interface Region {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Result extends Region {
  /** The rule's id. */
  rule: string;
  code: string;
  /** Those whose renders make it. None if its file alone is at fault. */
  builds: BuildName[];
  severity: Severity;
  message: string;
  /** Whether its file's baseline lists it. Unset if there is none. */
  known?: boolean;
  /** Unset if it may show a secret. */
  sourceLine?: string;
  related: (Region & { message: string })[];
  /** A fix has no edits here if they may hold a secret. */
  fixes: { id: string; title: string; safe: boolean; edits?: (Region & { text: string })[] }[];
  /** Of a pasted object: what cures it in its cluster. */
  commands?: Command[];
  skipCause?: Finding['skipCause'];
}

export function displayPath(uri: string): string {
  return relative(process.cwd(), pathOf(uri)).replaceAll(sep, '/');
}

/** @param isWritable Whether `--fix` would write this file. */
export async function resultsIn(
  trials: Trials,
  uri: string,
  isWritable: boolean,
  baselines?: Baselines,
): Promise<Result[]> {
  const { workspace } = trials;
  const region = (file: string, span: Span): Region => {
    const { start, end } = workspace.files.get(file)!.lines.range(span);
    return {
      file: displayPath(file),
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
    };
  };
  const found = workspace.findings(uri);
  const findings = baselines?.mark(uri, found) ?? found;
  const fixes = await trials.fixesOfAll(uri, findings);
  return findings.map((finding, index) => {
    const place = region(uri, finding);
    const { quotable, redact, mayShowEdits } = secretsOf(workspace).about(uri, finding);
    return {
      ...place,
      rule: finding.rule.id,
      code: finding.code,
      builds: buildNames(workspace, finding.builds),
      severity: finding.severity,
      message: redact(finding.message, finding.labels),
      known: finding.known,
      commands: finding.commands,
      skipCause: finding.skipCause,
      sourceLine: quotable(workspace.files.get(uri)!.lines.line(place.line - 1)),
      related: finding.related.map((other) => ({ ...region(other.uri, other), message: redact(other.message) })),
      fixes: fixes[index]!.map(({ id, title, safe, edits }) => ({
        id: redact(id),
        title: redact(title),
        safe: safe && isWritable && staysIn(uri, edits),
        edits: mayShowEdits(edits) ? edits.map((edit) => ({ ...region(edit.uri, edit), text: edit.text })) : undefined,
      })),
    };
  });
}
