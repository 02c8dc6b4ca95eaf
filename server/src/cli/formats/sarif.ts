import type * as Sarif from 'sarif';
import { Analysis } from '../../analysis/analysis';
import type { Region, Result } from '../../analysis/results';
import type { RunCoverage } from '../../analysis/understood';
import { coverageFields, toJson } from './json';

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
/** In SARIF text, braces make a placeholder. */
const literal = (text: string): string => text.replace(/[{}]/g, '$&$&');
/** In a result's text, square brackets also make a link. */
const message = (text: string): Sarif.Message => ({ text: literal(text).replace(/[[\]]/g, '\\$&') });

function fix({ title, edits }: Result['fixes'][number]): Sarif.Fix | [] {
  if (!edits) return [];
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

export function formatSarif(results: readonly Result[], coverage: RunCoverage): string {
  const rules = Analysis.rules.map(({ id, summary, explanation, severity }) => ({
    id,
    shortDescription: { text: literal(summary) },
    // GitHub takes at most 1,024 characters here.
    fullDescription: {
      text: literal(`${summary} ${explanation.trim().split('\n\n')[0]!}`.replace(/\s+/g, ' ').slice(0, 900)),
    },
    help: { text: literal(explanation.trim()), markdown: literal(explanation.trim()) },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const log: Sarif.Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'leadline', version: LEADLINE_VERSION, rules } },
        columnKind: 'utf16CodeUnits',
        // GitHub ignores `suppressions`, and would make an alert of each known finding.
        results: results
          .filter(({ known }) => !known)
          .map((result) => ({
            ruleId: result.rule,
            ruleIndex: rules.findIndex(({ id }) => id === result.rule),
            level: LEVELS[result.severity],
            message: message(result.message),
            locations: [location(result)],
            relatedLocations: result.related.map((other, id) => ({
              id,
              ...location(other),
              message: message(other.message),
            })),
            fixes: result.fixes.flatMap(fix),
            ...(result.known === false && { baselineState: 'new' }),
            suppressions: [],
          })),
        properties: { coverage: coverageFields(coverage) },
      },
    ],
  };
  return toJson(log);
}
