// A template as it runs when values switch one of its branches on.
import { applyEdits, type TextEdit } from '../../syntax/text';
import { blocksAround, type Block, type Pipeline, type TemplateNode } from './template-syntax';

/** The action that opens a block: its keyword and variables, and then its pipeline. */
const OPENING =
  /(\{\{-?\s*(?:else\s+)?(?:if|with|range)\s*(?:\$\w*(?:\s*,\s*\$\w*)?\s*:?=)?)((?:"(?:[^"\\]|\\.)*"|`[^`]*`|[^"`])*?)-?\}\}/y;
const OPAQUE_FUNCTIONS = ['include', 'tpl', 'lookup'];
const ANY_VALUE = '(dict "a" "b")';

/** Each line keeps its number. Undefined if no values decide whether the text at `offset` is written. */
export function switchedOn(text: string, nodes: readonly TemplateNode[], offset: number): string | undefined {
  const edits = blocksAround(nodes, offset)
    .filter(({ type, pipeline }) => type !== 'define' && dependsOnValues(pipeline))
    .flatMap((block) => switching(text, block, offset) ?? []);
  return edits.length > 0 ? applyEdits(text, edits) : undefined;
}

/** A branch for another version of Kubernetes is right there, and a helper or a variable may hide such a test. */
function dependsOnValues(pipeline: Pipeline): boolean {
  return pipeline.flat().every((term) => {
    if (term.type !== 'name') return term.type === 'literal' || dependsOnValues(term.pipeline);
    const isBareVariable = term.name.startsWith('$') && term.fields.length === 0;
    return !isBareVariable && !OPAQUE_FUNCTIONS.includes(term.name) && !term.fields.includes('Capabilities');
  });
}

function switching(text: string, block: Block, offset: number): TextEdit | undefined {
  OPENING.lastIndex = block.offset;
  const [, head, pipeline] = OPENING.exec(text) ?? [];
  if (head === undefined || pipeline === undefined) return undefined;
  const start = block.offset + head.length;
  const lineBreaks = pipeline.replace(/[^\n]/g, '');
  const isInElse = offset >= (block.otherwise[0]?.offset ?? Infinity);
  // A value that is set is kept, because the branch reads it.
  const taken =
    block.type === 'if'
      ? `true${lineBreaks}`
      : `or (${pipeline}) ${block.type === 'range' ? `(list ${ANY_VALUE})` : ANY_VALUE}`;
  return { start, end: start + pipeline.length, text: ` ${isInElse ? `list${lineBreaks}` : taken} ` };
}
