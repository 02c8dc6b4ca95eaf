// Runs a Go template on an ApplicationSet's parameters.
import { isUnknown } from '../../../data';
import {
  parseTemplate,
  unclosedBlock,
  type Action,
  type Block,
  type Pipeline,
  type TemplateNode,
  type Term,
} from '../../helm/template-syntax';
import {
  entryOf,
  FUNCTIONS,
  isDataMap,
  isTrue,
  printed,
  sortedEntries,
  TemplateError,
  untold,
  Untold,
  type Data,
  type DataMap,
} from './go-functions';

export interface TemplateRun {
  parameters: DataMap;
  /** There are more parameters than these. */
  isOpen: boolean;
  /** With `missingkey=error`. */
  isStrict: boolean;
  /** What to write for an action whose result cannot be told. It may throw `Untold`. */
  standIn(action: string): string;
}

interface Frame {
  dot: Data;
  /** The innermost block's first. */
  variables: Map<string, Data>[];
}

const MOST_STEPS = 100_000;
const LONGEST_TEXT = 1_000_000;

/** Throws `TemplateError` where Argo CD fails, and `Untold` where a condition or a loop cannot be told. */
export function runTemplate(text: string, run: TemplateRun): string {
  if (unclosedBlock(text) !== undefined) throw new TemplateError('unexpected EOF');
  const dot = run.parameters;
  return new Execution(text, run).write(parseTemplate(text), { dot, variables: [new Map([['$', dot]])] });
}

class Execution {
  private steps = 0;
  /** The maps that may have more keys. */
  private readonly open: Data[];
  /** In these, Go finds an empty string for a missing key. */
  private readonly ofStrings: Data[];

  constructor(
    private readonly text: string,
    private readonly run: TemplateRun,
  ) {
    const { metadata, values } = run.parameters;
    this.ofStrings = [values, ...(isDataMap(metadata) ? Object.values(metadata) : [])].filter(isDataMap);
    this.open = run.isOpen
      ? [run.parameters, ...(isDataMap(metadata) ? [metadata, ...Object.values(metadata)] : [])]
      : [];
  }

  write(nodes: readonly TemplateNode[], outer: Frame): string {
    const frame = enter(outer);
    return this.bounded(nodes.map((node) => this.writeNode(node, frame)).join(''));
  }

  private bounded<T extends Data>(data: T): T {
    return ++this.steps > MOST_STEPS || (typeof data === 'string' && data.length > LONGEST_TEXT) ? untold() : data;
  }

  private writeNode(node: TemplateNode, frame: Frame): string {
    if (node.type === 'text') return node.text;
    if (node.type === 'action') return this.writeAction(node, frame);
    if (node.type === 'define') return untold();
    const [value, inner] = [this.known(this.evaluate(node.pipeline, frame)), enter(frame)];
    if (node.type === 'range') return this.writeRange(node, value, inner);
    assign(node, [value], inner);
    if (!isTrue(value)) return this.write(node.otherwise, inner);
    return this.write(node.body, node.type === 'with' ? { ...inner, dot: value } : inner);
  }

  private writeAction(action: Action, frame: Frame): string {
    const { pipeline, variables, offset } = action;
    if (variables.length > 0) {
      assign(action, [this.evaluate(pipeline, frame)], frame);
      return '';
    }
    try {
      const value = this.evaluate(pipeline, frame);
      return value === undefined || value === null ? '<no value>' : printed(value);
    } catch (error) {
      // These change what the other actions write.
      const source = this.text.slice(offset, this.text.indexOf('}}', offset) + 2);
      if (!(error instanceof Untold) || /\b(break|continue|set|unset|merge\w*)\s/.test(source)) throw error;
      return this.run.standIn(source);
    }
  }

  private writeRange(block: Block, collection: Data, frame: Frame): string {
    if (collection !== undefined && typeof collection !== 'object') return untold();
    const entries: [Data, Data][] = isDataMap(collection)
      ? sortedEntries(collection)
      : (collection ?? []).map((item, index) => [BigInt(index), item]);
    if (entries.length === 0) return this.write(block.otherwise, frame);
    return entries
      .map(([key, dot]) => {
        assign(block, block.variables.length > 1 ? [key, dot] : [dot], frame);
        return this.write(block.body, { ...frame, dot });
      })
      .join('');
  }

  private evaluate(pipeline: Pipeline, frame: Frame): Data {
    let piped: Data[] = [];
    for (const [head, ...terms] of pipeline) {
      if (head?.type === 'name' && /^\w/.test(head.name)) piped = [this.call(head.name, terms, piped, frame)];
      else piped = [head && terms.length + piped.length === 0 ? this.operand(head, frame) : untold()];
    }
    return piped[0];
  }

  private call(name: string, terms: Term[], piped: Data[], frame: Frame): Data {
    if (name === 'and' || name === 'or') {
      let value: Data;
      for (const term of terms)
        if (isTrue((value = this.known(this.operand(term, frame)))) === (name === 'or')) return value;
      return piped.length > 0 ? this.known(piped[0]) : value;
    }
    if (!Object.hasOwn(FUNCTIONS, name)) return untold();
    const args = [...terms.map((term) => this.operand(term, frame)), ...piped];
    // What an open map is known to have can be looked up.
    if (name === 'index' && this.open.includes(args[0])) return FUNCTIONS.index!(...args) ?? untold();
    if (name === 'index' && this.ofStrings.includes(args[0])) return FUNCTIONS.index!(...args) ?? '';
    for (const [at, arg] of args.entries()) if (terms[at]?.type !== 'literal') this.known(arg);
    return this.bounded(FUNCTIONS[name]!(...args));
  }

  private known(data: Data): Data {
    return this.open.includes(data) || (typeof data === 'string' && isUnknown(data)) ? untold() : data;
  }

  private operand(term: Term, frame: Frame): Data {
    if (term.type === 'literal') return Number.isInteger(term.value) ? BigInt(term.value!) : term.value;
    const field = (owner: Data, key: string): Data => this.field(owner, key);
    if (term.type === 'group') return term.fields.reduce(field, this.evaluate(term.pipeline, frame));
    if (term.name === '.') return term.fields.reduce(field, frame.dot);
    const scope = frame.variables.find((each) => each.has(term.name)) ?? untold();
    return term.fields.reduce(field, scope.get(term.name));
  }

  private field(owner: Data, key: string): Data {
    if (owner === undefined) return this.run.isStrict ? untold() : undefined;
    if (!isDataMap(owner) || !/^\w+$/.test(key)) return untold();
    const value = entryOf(owner, key);
    if (value === undefined && this.run.isOpen) return untold();
    if (value === undefined && this.run.isStrict) throw new TemplateError(`map has no entry for key "${key}"`);
    return value;
  }
}

const enter = (frame: Frame): Frame => ({ ...frame, variables: [new Map(), ...frame.variables] });

function assign({ variables, declares }: Action, values: Data[], frame: Frame): void {
  for (const [index, name] of variables.entries())
    (declares ? frame.variables[0] : frame.variables.find((scope) => scope.has(name)))?.set(name, values[index]);
}
