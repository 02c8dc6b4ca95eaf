import { terminalSafe } from '../../markup';
import type { Result } from '../../analysis/results';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' };

const escapeData = (text: string): string => terminalSafe(text.replace(/[%\r\n]/g, encodeURIComponent));
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

/** Workflow commands, which GitHub Actions shows as annotations. */
export function formatGithub(results: readonly Result[]): string {
  return results
    .filter(({ known }) => !known)
    .map(({ file, line, column, endLine, endColumn, rule, severity, message }) => {
      const properties = { file, line, endLine, ...(line === endLine && { col: column, endColumn }), title: rule };
      const list = Object.entries(properties).map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
      // The log shows only the message, and GitHub makes no more than ten annotations of each severity.
      return `::${COMMANDS[severity]} ${list.join(',')}::${escapeData(`${file}:${line}:${column}: ${message} [${rule}]`)}\n`;
    })
    .join('');
}
