import type { Span } from '../data';

/** What stands in for a value that a template decides. `isUnknown` accepts it. */
export const UNKNOWN = '$(template)';

export const MASKED_ACTION = /\$\((?:_+|template\))/g;

// No alternative runs past the next opener, so unclosed braces cost linear time.
const ACTION =
  /\{\{-?\s?\/\*(?:(?!\/\*)[^])*?\*\/\s?-?\}\}|\{\{(?:(?!\{\{)[^])*?\}\}|\{%(?:(?!\{%)[^])*?%\}|\{#(?:(?!\{#)[^])*?#\}|\$\{[^{}\n]*\}|@[A-Z_]\w*@|%[A-Z_]\w*%/g;

/** Terraform's `%{ if … }` and `%{ for … }`. Log formats have `%{name}` too. */
export const TERRAFORM_DIRECTIVE = /%\{~? *(?:(?:if|for) [^{}\n]*|(?:else|endif|endfor) *~?)\}/g;

/** An action with braces in its strings, as one that writes a template for another tool. Bounded, to stay linear. */
const QUOTING_ACTION = /\{\{(?:[^"`{}\\]|"(?:[^"\\\n]|\\.){0,300}"|`[^`]{0,2000}`){1,200}\}\}/g;

/** envsubst's `$NAME` in the first column, right under a key: the lines that it stands for bring their own indentation. */
const VARIABLE_AS_BLOCK = /(?<=:(?: [|>][-+]?)?\r?\n)\$[A-Z_][A-Z0-9_]+(?= *$)/gm;

/** As in `labels:{{ … | nindent 4 }}`, where the action writes the line break that the colon needs. */
const ACTION_AFTER_COLON = /^([ -]*[\w./-]+:)\0(?=\0{3,}\s*$)/;

const blotted = (action: string): string => action.replace(/[^\r\n]/g, '\0');

/** An action that writes nothing itself. */
const SILENT_ACTION =
  /^\{#|^%\{|^\{\{-?\s*(\/\*|(if|else|end|range|with|define|fail|break|continue)\b|\$\w*\s*:?=)|^\{%[-+]?\s*(?!include\b|call\b|\s)/;

/** A line that holds only actions, which may add or drop any content. */
export interface Gap {
  start: number;
  /** The end of the lines below that stand further right than what it writes, and so may be the rest of that. */
  reach: number;
}

export interface MaskedText {
  /** As long as the original, so that offsets hold for both. */
  text: string;
  gaps: Gap[];
}

function blotActions(text: string, note?: (action: Span) => void): string {
  const blot = (action: string, start: number): string => (
    note?.({ start, end: start + action.length }),
    blotted(action)
  );
  return text
    .replace(QUOTING_ACTION, (action, start: number) => (action.includes('{{', 2) ? blot(action, start) : action))
    .replace(ACTION, blot)
    .replace(TERRAFORM_DIRECTIVE, blot)
    .replace(VARIABLE_AS_BLOCK, blot);
}

/** Where the template code of a text stands, in reading order. */
export function actionsIn(text: string): Span[] {
  const actions: Span[] = [];
  if (mayBeTemplate(text)) blotActions(text, (action) => actions.push(action));
  return actions.sort((a, b) => a.start - b.start);
}

/** The column at which an action's output starts, as far as its text tells. Undefined if it writes nothing. */
function outputColumn(action: string, column: number): number | undefined {
  if (SILENT_ACTION.test(action)) return undefined;
  const [, indentation] = /\bn?indent +(\d+)/.exec(action) ?? [];
  return indentation ? Number(indentation) : /^\{[{%]-|\bn?indent /.test(action) ? 0 : column;
}

/** Makes a Go, Jinja, Terraform, envsubst or sed template parseable: actions on their own line go, others become unknown values. */
export function maskTemplates(text: string): MaskedText {
  const gaps: Gap[] = [];
  const actionEnds = new Map<number, number>();
  const open = new Map<number, Gap>();
  const masked = blotActions(text, ({ start, end }) => actionEnds.set(start, end)).replace(
    /^.*$/gm,
    (line, start: number) => {
      if (!/^[\s\0]*(#|$)/.test(line)) {
        for (const [column, gap] of open) {
          if (line.search(/\S/) > column) gap.reach = start + line.length;
          else open.delete(column);
        }
        return line
          .replace(ACTION_AFTER_COLON, '$1 ')
          .replace(/\0+/g, (run) => '$('.padEnd(run.length, '_').slice(0, run.length));
      }
      if (!line.includes('\0')) return line;
      if (line.trimStart().startsWith('#')) return ' '.repeat(line.length);
      const gap = { start, reach: start };
      gaps.push(gap);
      for (let index = 0; index < line.length; index++) {
        const end = actionEnds.get(start + index);
        const column = end && outputColumn(text.slice(start + index, end), line.indexOf('\0'));
        if (column !== undefined && !open.has(column)) open.set(column, gap);
      }
      return ' '.repeat(line.length);
    },
  );
  return { text: masked, gaps };
}

export function mayBeTemplate(text: string): boolean {
  return /\{[{%#]|\$\{|\n\$[A-Z_]|[@%][A-Z_]\w*[@%]/.test(text) || text.search(TERRAFORM_DIRECTIVE) >= 0;
}

/** An action where YAML expects a key or a value. */
export function hasBareAction(text: string): boolean {
  return /^[ \t]*(- ?)?\{[{%]|: ?([|>][-+]?)?\{\{/m.test(text);
}
