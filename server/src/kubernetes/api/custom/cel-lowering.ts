// Rewrites what only Kubernetes' CEL has in terms that the library knows. An optional is a list of one item or none.
// Follows staging/src/k8s.io/apiserver/pkg/cel/environment/base.go: MustBaseEnvSet.
// Follows staging/src/k8s.io/apiserver/pkg/cel/escaping.go: Unescape.
import { OPTIONAL, parseCel, type Expr } from './cel';

type Parts = Record<string, Expr>;

const ESCAPES: Record<string, string> = { underscores: '__', dot: '.', dash: '-', slash: '/' };
const RESERVED =
  /^__(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)__$/;

const unescaped = (name: string): string =>
  RESERVED.exec(name)?.[1] ?? name.replace(/__(underscores|dot|dash|slash)__/g, (_, word: string) => ESCAPES[word]!);

/** By name and number of arguments. `T` is the target, `KEY` and `VALUE` the two variables, `A` and `B` the rest. */
const TWO_VARIABLE_MACROS: Record<string, string | undefined> = {
  'all 3': '__keys__(T).all(KEY, [T[KEY]].all(VALUE, A))',
  'exists 3': '__keys__(T).exists(KEY, [T[KEY]].all(VALUE, A))',
  'existsOne 3': '__keys__(T).exists_one(KEY, [T[KEY]].all(VALUE, A))',
  'exists_one 3': '__keys__(T).exists_one(KEY, [T[KEY]].all(VALUE, A))',
  'transformList 3': '__keys__(T).map(KEY, [T[KEY]].map(VALUE, A)[0])',
  'transformList 4': '__keys__(T).map(KEY, [T[KEY]].all(VALUE, A), [T[KEY]].map(VALUE, B)[0])',
};

/** Their second operand is evaluated only if it is needed. */
const FALLBACKS: Record<string, string | undefined> = {
  'orValue 1': '[T].map(__some__, size(__some__) > 0 ? __some__[0] : A)[0]',
  'or 1': '[T].map(__some__, size(__some__) > 0 ? __some__ : A)[0]',
};

/** Their results can outgrow their operands. */
const GROWING = new Set(['_+_', 'replace', 'join', 'format', 'split', 'flatten']);
const CONVERSIONS = new Set(['duration', 'timestamp', 'int', 'double']);
const OPTIONAL_MAKERS = new Set(['__lookup__', 'of', 'ofNonZeroValue', 'none', 'first', 'last']);

const isExpr = (node: object): node is Expr => 'exprKind' in node;

/** A copy of a node, with each expression directly inside it changed. */
function mapChildren<T>(node: T, change: (child: Expr) => Expr): T {
  const copy = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(copy);
    if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return value;
    return isExpr(value) ? change(value) : mapChildren(value, change);
  };
  return Object.fromEntries(Object.entries(node as object).map(([key, value]) => [key, copy(value)])) as T;
}

const nameOf = (expr: Expr | undefined): string | undefined =>
  expr?.exprKind.case === 'identExpr' ? expr.exprKind.value.name : undefined;

function filled(template: string, parts: Parts): Expr {
  const fill = (expr: Expr): Expr => {
    const name = nameOf(expr);
    return name && Object.hasOwn(parts, name) ? parts[name]! : mapChildren(expr, fill);
  };
  return fill(parseCel(template) as Expr);
}

const charged = (expr: Expr): Expr => filled('__charge__(__a__)', { __a__: expr });
const MOST_NODES = 20_000;

export class Lowering {
  readonly fields = new Set<string>();
  private nodes = 0;

  constructor(private readonly isOldSelfOptional: boolean) {}

  lower(expr: Expr): Expr {
    if (++this.nodes > MOST_NODES) throw new RangeError('The expression is too large.');
    const expanded = expandMacro(expr);
    if (expanded) return this.lower(expanded);
    const lowered = mapChildren(expr, (child) => this.lower(child));
    const { case: type, value } = lowered.exprKind;
    if (type === 'constExpr' && value.constantKind.case === 'stringValue') this.fields.add(value.constantKind.value);
    if (type === 'comprehensionExpr') value.iterRange = charged(value.iterRange!);
    if (type === 'selectExpr') {
      const isOptional = value.field.startsWith(OPTIONAL);
      value.field = unescaped(value.field.replace(OPTIONAL, ''));
      this.fields.add(value.field);
      if (!isOptional && !this.isOptional(value.operand!)) return lowered;
      const found = this.lookup(value.operand!, parseCel(JSON.stringify(value.field)) as Expr);
      return value.testOnly ? filled('A.hasValue()', { A: found }) : found;
    }
    if (type !== 'callExpr') return lowered;
    if (value.function === '_[_]') {
      const [operand, index] = value.args as [Expr, Expr];
      const marked = index.exprKind.case === 'callExpr' ? index.exprKind.value.args : [];
      if (nameOf(marked[0]) === OPTIONAL) return this.lookup(operand, marked[2]!);
      if (this.isOptional(operand)) return this.lookup(operand, index);
    }
    if (CONVERSIONS.has(value.function) && !value.target) {
      value.args = value.args.map((A) => filled(`__as_${value.function}__(A)`, { A }));
    }
    const fallback = value.target && FALLBACKS[`${value.function} ${value.args.length}`];
    if (fallback) return filled(fallback, { T: value.target!, A: value.args[0]! });
    return GROWING.has(value.function) ? charged(lowered) : lowered;
  }

  private lookup(operand: Expr, key: Expr): Expr {
    return filled(this.isOptional(operand) ? '__lookup__(A, B)' : '__lookup__([A], B)', { A: operand, B: key });
  }

  private isOptional(expr: Expr): boolean {
    if (expr.exprKind.case === 'callExpr') return OPTIONAL_MAKERS.has(expr.exprKind.value.function);
    return this.isOldSelfOptional && nameOf(expr) === 'oldSelf';
  }
}

function expandMacro({ exprKind }: Expr): Expr | undefined {
  if (exprKind.case !== 'callExpr') return undefined;
  const { function: name, target, args } = exprKind.value;
  const template = TWO_VARIABLE_MACROS[`${name} ${args.length}`];
  const [key, value] = args.map(nameOf);
  if (!template || !target || !key || !value) return undefined;
  // The target is bound first, so that the variables cannot hide a name in it.
  const body = template.replace(
    /\b(T|A|B|KEY|VALUE)\b/g,
    (word) => ({ KEY: key, VALUE: value })[word] ?? `__${word}__`,
  );
  return filled(`[__target__].map(__T__, ${body})[0]`, { __target__: target, __A__: args[2]!, __B__: args[3]! });
}
