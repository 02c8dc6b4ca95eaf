// Forms that Kubernetes' parser accepts and the library refuses or reads otherwise. Real charts rely on them.
import type { Lexer } from 'yaml';

type Step = (this: { indentNext: number }) => Generator<string, string>;

/**
 * Any indentation will do inside quotes or brackets. The library has no option for that, so this reaches into its
 * lexer; the syntax tests fail if an upgrade moves these members.
 */
export function withAnyIndentation(lexer: Lexer): Lexer {
  const steps = lexer as unknown as Record<string, Step>;
  for (const name of ['parseQuotedScalar', 'parseFlowCollection']) {
    const step = steps[name]!;
    steps[name] = function* () {
      const { indentNext } = this;
      this.indentNext = 0;
      const next = yield* step.call(this);
      this.indentNext = indentNext;
      return next;
    };
  }
  return lexer;
}

/** A `|` or `>` may stand right under its key. Here it joins the key's line, and every offset stays. */
export function withBlockHeadersJoined(text: string): string {
  return text.replace(/: *\r?\n(?= *[|>][-+\d]* *\r?\n)/g, (gap) => ':'.padEnd(gap.length));
}

const HIDDEN_COLON = '\uFDD0';

/** In brackets a colon ends a plain key only before a space, so `[fd00::]` holds a string. Every offset stays. */
export function withColonsHidden(text: string): string {
  return text.replace(/:(?=[,[\]{}])(?<![,[\]{}"']\s*:)/g, HIDDEN_COLON);
}

export function withColonsShown(text: string): string {
  return text.replaceAll(HIDDEN_COLON, ':');
}
