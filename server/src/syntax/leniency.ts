// Indentation that Kubernetes' parser accepts and the library does not. Real charts rely on it.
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
