import type * as Sarif from 'sarif';
import { RULES } from '../../rules/all';
import type { Region, Result } from '../results';
import { toJson } from './json';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

const artifact = (file: string): Sarif.ArtifactLocation => ({ uri: file.split('/').map(encodeURIComponent).join('/') });
const region = ({ line, column, endLine, endColumn }: Region): Sarif.Region => ({
  startLine: line,
  startColumn: column,
  endLine,
  endColumn,
});
const location = (place: Region): Sarif.Location => ({
  physicalLocation: { artifactLocation: artifact(place.file), region: region(place) },
});
/** In SARIF text, square brackets make a link. */
const message = (text: string): Sarif.Message => ({ text: text.replace(/[[\]]/g, '\\$&') });

function fix({ title, edits }: Result['fixes'][number]): Sarif.Fix {
  return {
    description: message(title),
    artifactChanges: [...new Set(edits.map(({ file }) => file))].map((file) => ({
      artifactLocation: artifact(file),
      replacements: edits
        .filter((edit) => edit.file === file)
        .map((edit) => ({ deletedRegion: region(edit), insertedContent: { text: edit.text } })),
    })),
  };
}

export function formatSarif(results: readonly Result[]): string {
  const rules = RULES.map(({ id, summary, explanation, severity }) => ({
    id,
    shortDescription: { text: summary },
    help: { text: explanation.trim(), markdown: explanation.trim() },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const log: Sarif.Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'leadline', version: LEADLINE_VERSION, rules } },
        columnKind: 'utf16CodeUnits',
        results: results.map((result) => ({
          ruleId: result.rule.id,
          ruleIndex: RULES.indexOf(result.rule),
          level: LEVELS[result.severity],
          message: message(result.message),
          locations: [location(result)],
          relatedLocations: result.related.map((other, id) => ({
            id,
            ...location(other),
            message: message(other.message),
          })),
          fixes: result.fixes.map(fix),
        })),
      },
    ],
  };
  return toJson(log);
}
