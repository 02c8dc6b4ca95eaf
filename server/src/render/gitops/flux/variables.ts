// Flux's substitution of `${NAME}` after the build. It works on text, so a value may change its type.
import { stringify } from 'yaml';
import type { Span } from '../../../data';
import type { Identity } from '../../../model/identity';
import type { Provenance, Substitution } from '../../../model/provenance';
import { listed, quote } from '../../../model/wording';
import { ofFluxVariable, QUOTE } from '../../../provenance/retyping';
import { traced, type Traced } from '../../../provenance/traced';
import { valueOf, type Written } from '../../../provenance/written';
import { readDocument } from '../../../syntax/document';
import { splitDocuments } from '../../../syntax/split';
import type { Declaration, Surroundings } from '../declaration';
import type { Deployed } from '../deployed';
import { changed, entriesAt, filesIn, isSet, itemsAt, nodesIn, textAt, writtenAt } from '../fields';
import { expressionsIn, isDefault, parse, substitute, Unparsable } from './envsubst';
import { objectNamed } from './lookup';
import { madeSecret } from './made-secret';

/** `$$`, or a name with what follows it, which may hold one more variable. */
export const VARIABLE = /\$\$|\$\{([A-Za-z_]\w*)((?:[^{}\n]|\$\{[^{}\n]*\})*)\}/g;
export const VALID_NAME = /^[A-Za-z_]\w*$/;
const SWITCH = 'kustomize.toolkit.fluxcd.io/substitute';

const isExempt = (fields: Traced): boolean =>
  ['labels', 'annotations'].some((key) => textAt(fields, 'metadata', key, SWITCH) === 'disabled');

/** A variable where an object has it. */
export interface Use {
  from: Written;
  /** The string that it stands in. */
  text: string;
  name: string;
  whole: string;
  hasDefault: boolean;
  /** Unset if the string is not written out at `from`, as when it is a generator's file. */
  span?: Span;
}

/** The strings of an object that Flux looks for variables in. */
export function stringsIn({ identity, written, fields }: Deployed): { from: Written; text: string }[] {
  if (identity.kind === 'CustomResourceDefinition' && !written.object.piece.text.includes('${')) return [];
  const root = fields();
  return (isExempt(root) ? [] : [...nodesIn(root)]).flatMap(({ from, content: text }) =>
    typeof text === 'string' && text.includes('${') ? { from, text } : [],
  );
}

export function usesIn(object: Deployed): Use[] {
  return stringsIn(object).flatMap(({ from, text }) => {
    const [isInPlace, pieces] = [valueOf(from) === text, parse(text)];
    return (pieces instanceof Unparsable ? [] : expressionsIn(pieces)).map(({ start, end, name, operator }) => {
      const span = isInPlace ? { start, end } : undefined;
      return { from, text, name, whole: text.slice(start, end), span, hasDefault: isDefault(operator) };
    });
  });
}

const IS_LEFT = new RegExp(`^ {4}${SWITCH}: disabled$`, 'm');

/** The documents of an output that Flux looks for variables in. */
export const substitutedDocuments = (output: string): string[] =>
  splitDocuments(output).flatMap(({ text }) => (text.includes('${') && !IS_LEFT.test(text) ? text : []));

/** The variables of all Kustomizations. */
export interface AllVariables {
  /** Those of each that deploys a file. */
  deploying(uri: string): Variables[];
  /** In how many places a name is written. */
  countUses(name: string): number;
}

export class Variables {
  /** A Secret's are known by name only. */
  readonly values = new Map<string, string | undefined>();
  readonly inputs: string[] = [];
  /** Where each gets the value that counts. */
  readonly definitions = new Map<string, Written>();
  /** Set once all Kustomizations have been followed. */
  everywhere?: AllVariables;
  private readonly fields: Traced;
  /** The sources that are not in sight, each by kind and name. */
  private readonly unseen: string[] = [];
  private needsUnseen = false;
  private readonly ofSecrets = new Set<string>();

  constructor(declaration: Declaration, surroundings: Surroundings) {
    const fields = (this.fields = declaration.fields);
    for (const reference of itemsAt(fields, 'spec', 'postBuild', 'substituteFrom')) {
      const [kind, name] = [textAt(reference, 'kind'), textAt(reference, 'name')];
      const source = objectNamed(kind, name, declaration.identity.namespace, declaration, surroundings)?.fields();
      const made = source || kind !== 'Secret' ? undefined : madeSecret(name, declaration);
      if (made) {
        this.inputs.push(...filesIn(made.maker));
        for (const [key, node] of made.keys) this.define(key, node, undefined);
        continue;
      }
      // It may also replace the values so far.
      if (!source && !isSet(reference, 'optional')) {
        this.needsUnseen = true;
        for (const key of this.values.keys()) this.values.set(key, undefined);
      }
      if (source) this.inputs.push(...filesIn(source));
      else this.unseen.push(`the ${kind} ${quote(name)}`);
      for (const [key, value] of [...entriesAt(source, 'data'), ...entriesAt(source, 'stringData')])
        this.define(key, value, kind === 'Secret' ? undefined : textAt(value));
    }
    for (const [key, value] of entriesAt(fields, 'spec', 'postBuild', 'substitute'))
      this.define(key, value, String(value.content));
  }

  private define(name: string, { from }: Traced, value: string | undefined): void {
    this.values.set(name, value);
    this.definitions.set(name, from);
    if (value === undefined) this.ofSecrets.add(name);
  }

  /** Some come from an object that is not in sight, so any name may be defined. */
  get isOpen(): boolean {
    return this.unseen.length > 0;
  }

  /** Says so if these objects use a variable that a source out of sight leaves unknown. */
  gapIn(objects: readonly Deployed[]): string | undefined {
    const isUnknown = ({ name }: Use): boolean => this.values.get(name) === undefined && !this.ofSecrets.has(name);
    if (!this.isOpen || !objects.some((object) => usesIn(object).some(isUnknown))) return undefined;
    return `variables are not substituted, because ${listed(this.unseen)} of substituteFrom ${this.unseen.length > 1 ? 'are' : 'is'} not in the workspace`;
  }

  /** The names under `substitute`, which no other Kustomization shares. */
  get own(): string[] {
    return entriesAt(this.fields, 'spec', 'postBuild', 'substitute').map(([key]) => key);
  }

  /** With no variable at all, Flux leaves the text alone, unless it is told otherwise. */
  get isInUse(): boolean {
    return this.isSurelyInUse || this.isOpen;
  }

  /** An optional source that is out of sight may not exist. */
  get isSurelyInUse(): boolean {
    const isAlways = textAt(this.fields, 'spec', 'postBuild', 'substituteStrategy') === 'Always';
    return isAlways || this.needsUnseen || this.values.size > 0;
  }

  /** What cannot be told stays as it is written. */
  inText(text: string): string {
    if (!this.isInUse) return text;
    return substitute(text, ({ name, operator }) => {
      // A bare name that nothing defines has its own finding, and a blank in its place would only bring more.
      const isBlank = !this.values.has(name) && !this.isOpen && operator !== '';
      return isBlank ? '' : this.values.get(name)?.replaceAll('\n', '');
    });
  }

  inOutput(output: string): string {
    if (!this.isInUse || !output.includes('$')) return output;
    return splitDocuments(output)
      .map(({ text }) => (IS_LEFT.test(text) ? text : this.inText(text)))
      .join('---\n');
  }

  inIdentity = (identity: Identity): Identity => ({
    ...identity,
    name: this.inText(identity.name),
    namespace: identity.namespace && this.inText(identity.namespace),
  });

  inFields(fields: Traced): Traced {
    if (!this.isInUse || isExempt(fields)) return fields;
    return changed(fields, ({ from, content }) => {
      if (typeof content !== 'string' || !content.includes('$')) return { from, content };
      const text = this.inText(content);
      // Kustomize has dropped the quotes that the text did not need.
      const isBare = text !== content && stringify(content, { lineWidth: 0 }) === `${content}\n`;
      const { value, problems } = readDocument(isBare ? `value: ${text}` : '');
      return isBare && problems.length === 0
        ? traced({ ...from, substitution: this.substitutionAt(from) }, (value as { value: never }).value)
        : { from, content: text };
    });
  }

  inProvenance(provenance: Provenance): Provenance {
    return {
      sourceOf: (rendered) => provenance.sourceOf(rendered),
      land: (rendered, path) => {
        const landing = provenance.land(rendered, path);
        return landing && this.isInUse ? { ...landing, substitution: this.substitutionAt(landing) } : landing;
      },
    };
  }

  private substitutionAt({ object, path }: Written): Substitution | undefined {
    const text = valueOf({ object, path });
    const names = typeof text === 'string' ? [...text.matchAll(VARIABLE)].flatMap(([, name]) => name ?? []) : [];
    if (names.length === 0) return undefined;
    return {
      source: `the variable${names.length > 1 ? 's' : ''} ${listed(names)}`,
      definedAt: names.flatMap((name) => this.definitions.get(name) ?? []),
      isWhole: String(text).replace(/:?[-=][^{}]*\}$/, '}') === `\${${names[0]}}`,
      ...ofFluxVariable(
        { object, path },
        this.values,
        writtenAt(this.fields, ['spec', 'postBuild', 'substitute', QUOTE]),
      ),
    };
  }
}

/** The variables are read when first needed, because a sibling may deploy their ConfigMap. */
export function substituted(object: Deployed, variables: () => Variables): Deployed {
  const hasVariable = `${object.identity.name} ${object.identity.namespace}`.includes('${');
  return {
    ...object,
    identity: hasVariable ? variables().inIdentity(object.identity) : object.identity,
    fields: () => variables().inFields(object.fields()),
    get inputs() {
      return [...(object.inputs ?? []), ...variables().inputs];
    },
  };
}
