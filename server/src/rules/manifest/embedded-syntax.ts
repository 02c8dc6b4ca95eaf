import { select, type Span } from '../../data';
import { embeddings } from '../../formats/embedded';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { readDocument } from '../../syntax/document';
import { isStrictJson, splitDocuments } from '../../syntax/split';

/** It stands for one value, or for a part of one. */
const PLACEHOLDER = /\$?\{\{[^{}\n]*\}\}|\$\{[^{}\n]*\}|\$\([^()\n]*\)|%\{[^{}\n]*\}|[@%][A-Z_]{2,60}[@%]/g;
/** Template code that may write whole lines, or leave them out. */
const WRITES_LINES =
  /\{%|<%|\{\{-|\{\{\s*(if|range|with|end|define|include|template|toYaml|\/\*)|\|\s*n?indent\b|^\s*(\{\{|\$[{(A-Z]|\[\[|#@)/m;

const FILES: Record<string, string> = {
  ConfigMap: 'data.*',
  'ExternalSecret.external-secrets.io': 'spec.target.template.data.*',
};

const say = defineMessages({
  invalid: 'The file {key} is not valid YAML here, so the program that reads it is likely to stop: {problem}.',
  invalidJson:
    'The file {key} is not valid JSON here, so the program that reads it is likely to stop. Look for a missing comma, quote or bracket.',
});

export default defineRule({
  id: 'manifest/embedded-syntax',
  severity: 'warning',
  summary: "A YAML or JSON file in a ConfigMap, or in an ExternalSecret's template, does not parse.",
  explanation: `
To Kubernetes the file is only text, so the ConfigMap is applied, and the fault shows when a program reads it. The rule reads
the keys that end in \`.yaml\`, \`.yml\` or \`.json\`. It passes over a file with template code that may write whole lines. In JSON it
allows comments, trailing commas and one value on each line, because some programs do.`,
  kinds: Object.keys(FILES),
  reads: 'object',
  *check(object) {
    // manifest/syntax reads these.
    const known = embeddings(object).map(({ path }) => path[1]);
    for (const { path, value } of select(object.data, FILES[object.kind]!)) {
      const key = String(path.at(-1));
      if (!/\.(ya?ml|json)$/.test(key) || typeof value !== 'string' || known.includes(key)) continue;
      const isJson = key.endsWith('.json');
      if ((isJson && isStrictJson(value)) || WRITES_LINES.test(value)) continue;
      const text = value.replace(PLACEHOLDER, ({ length }) => 'x'.repeat(length));
      // An action of several lines, or one with braces in it.
      if (object.kind !== 'ConfigMap' && text.includes('{{')) continue;
      const found = isJson ? jsonProblem(text) : yamlProblem(text);
      if (found)
        yield {
          path,
          span: found.span,
          ...(isJson ? say.invalidJson({ key }) : say.invalid({ key, problem: found.message })),
        };
    }
  },
});

type Problem = { span: Span; message: string } | undefined;

/** Only what every YAML parser refuses. */
function yamlProblem(text: string): Problem {
  for (const { text: piece, offset } of splitDocuments(text)) {
    const problem = readDocument(piece).problems.find(({ isInvalidYaml }) => isInvalidYaml);
    if (!problem) continue;
    const start = Math.min(offset + problem.span.start, text.trimEnd().length - 1);
    const end = Math.max(start + 1, Math.min(offset + problem.span.end, text.trimEnd().length));
    return { span: { start, end }, message: problem.message };
  }
  return undefined;
}

/** What is not even YAML is no dialect of JSON. */
function jsonProblem(text: string): Problem {
  if (!/^\s*[[{]/.test(text) || text.split('\n').every((line) => !line.trim() || isStrictJson(line))) return undefined;
  const blank = (part: string): string => part.replace(/[^\n]/g, ' ');
  const bare = text.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?\*\/|\t/g, (part) =>
    part.startsWith('"') ? `"${'x'.repeat(part.length - 2)}"` : blank(part),
  );
  return yamlProblem(bare);
}
