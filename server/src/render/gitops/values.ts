// Helm values from files, strings and single settings.
import type { Path } from '../../data';
import type { FileObject } from '../../model/file-object';
import type { Files } from '../../model/files';
import type { Failure } from '../../model/build';
import type { Substitution } from '../../model/provenance';
import { nameOf } from '../../model/uris';
import { childOf, traced, type Traced } from '../../provenance/traced';
import { placeOf, valueOf, type Written } from '../../provenance/written';
import { stepsOf } from '../helm/parameters';
import { documentsInString, documentsOf } from '../sources';
import { readDocument, type YamlDocument } from '../../syntax/document';
import { mapOf, mergeMaps } from './fields';

/** Layers of values, each over those before it. */
export class Values {
  tree: Traced;
  readonly files: string[] = [];
  /** The entries that name them. */
  readonly named: { from: Written; uri: string }[] = [];
  hasHidden = false;
  failure?: Failure;
  /** Where the values come from whose types helm is to guess. */
  private readonly guessed = new Set<Written>();

  constructor(own: Written) {
    this.tree = mapOf(own);
  }

  add(layer: Traced | undefined): void {
    if (layer?.content instanceof Map) this.tree = mergeMaps(this.tree, layer);
  }

  addFile(files: Files, uri: string, from: Written): void {
    this.files.push(uri);
    this.named.push({ from, uri });
    for (const object of documentsOf(files, uri)) this.addDocument(object, object.piece.text, nameOf(uri));
  }

  /** @param file The URI of the file that the string was read from, if it is not written in place. */
  addText({ from, content, inString }: Traced, files: Files, file?: string): void {
    if (inString) return this.add(inString);
    if (typeof content !== 'string') return;
    if (file) this.files.push(file);
    const isInPlace = typeof valueOf(from) === 'string' && String(valueOf(from)).includes(':');
    const [object] = file ? documentsOf(files, file) : isInPlace ? documentsInString(from.object, from.path) : [];
    if (object) this.addDocument(object, content.replace(/^(\s*#.*\n)*\s*---.*\n/, ''), file ? nameOf(file) : 'This');
    else this.add(traced(from, readDocument(content).value));
  }

  /** As `--set` does it. */
  set(key: string, value: Traced, isString: boolean, substitution?: Substitution): void {
    const from = { ...value.from, substitution };
    const typed = traced(from, isString ? String(value.content) : typedAsHelm(String(value.content)));
    this.tree = withValue(
      this.tree,
      stepsOf(key),
      isString || typeof typed.content !== 'object' ? typed : flat(typed, from),
    );
  }

  /** As `--set` or `--set-string` reads a value whose commas are escaped: braces make a list, and a backslash quotes. */
  setAsFlag(key: string, value: Traced, isString: boolean, substitution?: Substitution): void {
    const [text, from] = [String(value.content), { ...value.from, substitution }];
    const scalar = (each: string): Traced => {
      const unquoted = each.replace(/\\(.?)/gs, '$1');
      return {
        from,
        content: isString || unquoted.startsWith('{') ? unquoted : (typedAsHelm(unquoted) as Traced['content']),
      };
    };
    const [, items] = /^\{(?!\{)(.*)\}$/s.exec(text) ?? [];
    const typed = items === undefined ? scalar(text) : { from, content: items.split(/(?<!\\),/).map(scalar) };
    if (!isString) this.guessed.add(from);
    this.tree = withValue(this.tree, stepsOf(key), typed);
  }

  /** Takes one value over from others. */
  copyFrom(other: Values, path: Path): void {
    this.tree = withValue(this.tree, path, childOf(other.tree, ...path) ?? { from: this.tree.from, content: null });
  }

  /** Arguments of `--set`. In a values file these numbers would be floats, which print and compare differently. */
  get wholeNumbers(): string[] {
    const within = ({ from, content }: Traced, key: string): string[] => {
      if (Array.isArray(content)) return content.flatMap((item, index) => within(item, `${key}[${index}]`));
      if (content instanceof Map)
        return [...content].flatMap(([name, child]) => within(child, `${key}.${name.replace(/[.,=[\\]/g, '\\$&')}`));
      return this.guessed.has(from) && /^[-+]?\d+$/.test(String(content)) ? [`${key.slice(1)}=${content}`] : [];
    };
    return this.guessed.size > 0 ? within(this.tree, '') : [];
  }

  private addDocument(object: FileObject, text: string, name: string): void {
    const { tree, problems, isTemplate } = layerOf(object, text);
    const from = { object, path: [] };
    if (isTemplate) this.hasHidden = true;
    else if (problems[0]) {
      const { start, end } = problems[0].span;
      const { offset } = object.piece;
      const place = object.host ? placeOf(from) : { uri: object.origin.uri, start: offset + start, end: offset + end };
      this.failure ??= { failure: `${name} is not valid YAML: ${problems[0].message}`, isInvalidYaml: true, place };
    } else this.add(tree);
  }
}

type Layer = Pick<YamlDocument, 'problems' | 'isTemplate'> & { text: string; tree: Traced };

/** Many releases share a chart's values files, and no tree is changed in place. */
const layers = new WeakMap<FileObject, Layer>();

function layerOf(object: FileObject, text: string): Layer {
  if (layers.get(object)?.text !== text) {
    const { value, problems, isTemplate } = readDocument(text);
    layers.set(object, { text, problems, isTemplate, tree: traced({ object, path: [] }, value) });
  }
  return layers.get(object)!;
}

const flat = ({ content }: Traced, from: Written): Traced => ({
  from,
  content: Array.isArray(content) ? content.map((item) => flat(item, from)) : content,
});

function typedAsHelm(text: string): string | number | boolean | null | (string | number | boolean | null)[] {
  if (/^\{.*\}$/.test(text) && !text.startsWith('{{')) return text.slice(1, -1).split(',').flatMap(typedAsHelm);
  if (/^(true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase());
  return /^(0|-?[1-9]\d{0,14})$/.test(text) ? Number(text) : text;
}

const MOST_ITEMS = 1000;

function withValue(node: Traced | undefined, [step, ...rest]: Path, value: Traced): Traced {
  if (step === undefined) return value;
  const child = withValue(childOf(node, step), rest, value);
  const { from = value.from, content } = node ?? {};
  if (typeof step === 'string')
    return { from, content: new Map(content instanceof Map ? content : []).set(step, child) };
  const items = Array.isArray(content) ? content : [];
  const length = Math.max(items.length, Math.min(step, MOST_ITEMS) + 1);
  return {
    from,
    content: Array.from({ length }, (_, at) => (at === step ? child : (items[at] ?? { from, content: null }))),
  };
}
