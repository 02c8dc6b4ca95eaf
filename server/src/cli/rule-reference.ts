import { Analysis } from '../analysis/analysis';
import { ruleAnchor } from '../model/rule';

/** The text of docs/rules.md. */
export function ruleReference(): string {
  const rows = Analysis.rules.map(
    ({ id, severity, summary }) => `| [${id}](#${ruleAnchor(id)}) | ${severity} | ${summary} |`,
  );
  const entries = Analysis.rules.map(
    ({ id, summary, explanation }) => `## ${id}\n\n${summary}\n\n${explanation.trim()}\n`,
  );
  return `<!-- Written by "npm run docs" from the rules' own files. -->

# Rules

| Severity | Meaning |
| --- | --- |
| error | Kubernetes refuses it, or what Leadline can see proves that it cannot work |
| warning | It fails or silently loses a setting, unless something that Leadline cannot see prevents it |
| info | Worth knowing, or Leadline cannot tell from the files |

Each rule is listed with the highest severity that it reports. [Configuration](configuration.md) says how to change a
severity or silence a finding.

| Rule | Severity | Problem |
| --- | --- | --- |
${rows.join('\n')}

${entries.join('\n')}`;
}
