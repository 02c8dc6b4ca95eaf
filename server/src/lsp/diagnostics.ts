import { join } from 'node:path';
import { DiagnosticSeverity, DiagnosticTag, type Diagnostic } from 'vscode-languageserver/node';
import { ruleAnchor } from '../model/rule';
import type { PlainFinding } from '../analysis/plain-finding';
import { fileUri } from '../model/uris';
import { toLocation, type Editor } from './editor';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};
const RULE_REFERENCE = fileUri(join(__dirname, '../docs/rules.md'));
/** What a schema checker reports too. */
const STRUCTURAL_RULES = ['api/unknown-field', 'api/wrong-type'];

export function findingsFor(
  { analysis, environment, withSchemas }: Editor,
  uri: string,
  found = analysis.checks.findings(uri),
): PlainFinding[] {
  return found
    .filter(({ tags }) => !(tags.includes('yaml-error') && environment.yamlSyntaxShownElsewhere))
    .filter(({ rule }) => withSchemas || !STRUCTURAL_RULES.includes(rule));
}

export function toDiagnostic(editor: Editor, uri: string, finding: PlainFinding): Diagnostic {
  const { rule, severity, tags, known, related, commands } = finding;
  return {
    range: editor.analysis.texts.get(uri)!.lines.range(finding),
    severity: known ? DiagnosticSeverity.Hint : SEVERITIES[severity],
    source: 'leadline',
    code: rule,
    codeDescription: { href: `${RULE_REFERENCE}#${ruleAnchor(rule)}` },
    message: shownMessage(finding),
    data: commands && { commands },
    tags: tags.includes('unnecessary') || known ? [DiagnosticTag.Unnecessary] : undefined,
    relatedInformation:
      related.length > 0
        ? related.map((other) => ({ location: toLocation(editor, other), message: other.message }))
        : undefined,
  };
}

export function shownMessage({ message, known, severity, commands = [] }: PlainFinding): string {
  const said = known ? `${message} (A known ${severity}, listed in the baseline.)` : message;
  return [said, ...commands.map(({ title, command }) => `${title}:\n${command}`)].join('\n\n');
}
