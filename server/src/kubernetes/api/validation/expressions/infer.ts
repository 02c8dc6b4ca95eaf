// Finds what the server's type checker is sure to refuse in an expression.
// Follows vendor/github.com/google/cel-go/checker/checker.go: checker.checkIdent, checker.checkSelect,
//   checker.checkCall, checker.checkComprehension.
import type { Version } from '../../../version';
import { OPTIONAL, type Expr } from '../../custom/cel';
import { regexFault } from '../../custom/regex';
import { BINDING_MACROS, GLOBAL_NAMES, hasOverload, isFunction, resultOf } from './functions';
import { BOOL, DYN, INT, STRING, type Type } from './types';

export type Variables = ReadonlyMap<string, Type>;

type Node<Case> = Extract<Expr['exprKind'], { case: Case }>['value'];

const CONSTANTS: Record<string, Type | undefined> = {
  boolValue: BOOL,
  int64Value: INT,
  stringValue: STRING,
  doubleValue: { kind: 'double' },
};

const nameOf = ({ exprKind }: Expr): string | undefined =>
  exprKind.case === 'identExpr' ? exprKind.value.name : undefined;

function stringOf(expr: Expr | undefined): string | undefined {
  const constant = expr?.exprKind.case === 'constExpr' ? expr.exprKind.value.constantKind : undefined;
  return constant?.case === 'stringValue' ? constant.value : undefined;
}

export class Inference {
  /** In the server's words. */
  readonly faults: string[] = [];
  readonly usedNames = new Set<string>();

  constructor(private readonly version: Version) {}

  typeOf(expr: Expr | undefined, variables: Variables): Type {
    const node = expr?.exprKind;
    switch (node?.case) {
      case 'constExpr':
        return CONSTANTS[node.value.constantKind.case ?? ''] ?? DYN;
      case 'identExpr':
        return this.identifier(node.value.name, variables);
      case 'selectExpr':
        return this.selection(node.value, variables);
      case 'callExpr':
        return this.call(node.value, variables);
      case 'comprehensionExpr':
        return this.comprehension(node.value, variables);
      case 'listExpr':
        for (const element of node.value.elements) this.typeOf(element, variables);
        return { kind: 'list', item: DYN };
      case 'structExpr':
        for (const entry of node.value.entries) this.typeOf(entry.value, variables);
        return DYN;
      default:
        return DYN;
    }
  }

  private fail(fault: string): Type {
    this.faults.push(fault);
    return DYN;
  }

  private identifier(name: string, variables: Variables): Type {
    this.usedNames.add(name);
    const isGlobal = GLOBAL_NAMES.has(name) || name === OPTIONAL || name.startsWith('.');
    return variables.get(name) ?? (isGlobal ? DYN : this.fail(`undeclared reference to '${name}'`));
  }

  private selection({ operand, field, testOnly }: Node<'selectExpr'>, variables: Variables): Type {
    const owner = this.typeOf(operand, variables);
    const name = field.replace(OPTIONAL, '');
    let type = owner.item ?? DYN;
    if (owner.field) type = owner.field(name) ?? this.fail(`undefined field '${name}'`);
    else if (owner.kind !== 'map' && owner.kind !== 'dyn') {
      type = this.fail(`type '${owner.kind}' does not support field selection`);
    }
    if (testOnly) return BOOL;
    return name === field ? type : DYN;
  }

  private call({ function: name, target, args }: Node<'callExpr'>, variables: Variables): Type {
    if (/^[a-zA-Z]/.test(name) && !isFunction(name, this.version)) this.fail(`undeclared reference to '${name}'`);
    const declared = BINDING_MACROS.has(name) ? args.slice(0, Math.min(2, args.length - 1)).map(nameOf) : [];
    const inner = new Map([...variables, ...declared.map((variable) => [variable ?? '', DYN] as const)]);
    const receiver = target ? [this.typeOf(target, variables)] : [];
    const operands = [...receiver, ...args.map((argument) => this.typeOf(argument, inner))];
    const pattern = name === 'matches' && target ? stringOf(args[0]) : undefined;
    if (pattern && regexFault(pattern)) this.fail('invalid matches argument');
    // This is how `a[?b]` is read, and it makes the index's type unknown.
    if (args[0] && nameOf(args[0]) === OPTIONAL) return DYN;
    if (hasOverload(name, operands)) return resultOf(name, operands);
    return this.fail(
      `found no matching overload for '${name}' applied to '(${operands.map(({ kind }) => kind).join(', ')})'`,
    );
  }

  private comprehension(loop: Node<'comprehensionExpr'>, variables: Variables): Type {
    const range = this.typeOf(loop.iterRange, variables);
    if (!['list', 'map', 'dyn'].includes(range.kind)) {
      this.fail(
        `expression of type '${range.kind}' cannot be range of a comprehension (must be list, map, or dynamic)`,
      );
    }
    const inner = new Map(variables).set(loop.accuVar, DYN);
    inner.set(loop.iterVar, range.kind === 'map' ? STRING : (range.item ?? DYN));
    if (loop.iterVar2) inner.set(loop.iterVar, DYN).set(loop.iterVar2, DYN);
    return this.typeOf(loop.loopStep, inner).kind === 'bool' ? BOOL : DYN;
  }
}
