// Kustomizations as kustomize is given them, where the user's own would make it download something.
import type { Path } from '../../data';
import type { Rendering } from '../../model/build';
import type { Files } from '../../model/files';
import { fileUri } from '../../model/uris';
import { childOf, put, traced, type Traced } from '../../provenance/traced';
import { setting, type Written } from '../../provenance/written';
import { ComposedFile } from '../gitops/composed';
import { withTexts } from '../sources';
import { isUnclear, kustomizationAt } from './kustomization';

/** Edits name a kustomization by its path, and its fields as they stand in the latest `files`. */
export class Rewritten {
  private readonly trees = new Map<string, Traced>();
  private readonly texts = new Map<string, string>();
  private readonly dropped = new Set<Traced>();
  private composed: ComposedFile[] = [];
  private view?: Files;

  constructor(private readonly original: Files) {}

  /** The same object until an edit changes something. */
  get files(): Files {
    if (this.view) return this.view;
    for (const tree of this.trees.values()) prune(tree, this.dropped);
    this.composed = [...this.trees].map(([path, tree]) => new ComposedFile(fileUri(path), tree));
    const made = [...this.texts.keys()];
    const files = this.composed.reduce((under, each) => each.over(under), withTexts(this.original, [...this.texts]));
    const exists = (uri: string): boolean => files.exists(uri) || made.some((each) => each.startsWith(`${uri}/`));
    return (this.view = { ...files, exists });
  }

  setText(uri: string, text: string): void {
    this.texts.set(uri, text);
    this.view = undefined;
  }

  setString(kustomization: string, field: Path, text: string): void {
    const node = this.edit(kustomization, field);
    if (node) node.content = text;
  }

  drop(kustomization: string, field: Path): void {
    const node = this.edit(kustomization, field);
    if (node) this.dropped.add(node);
  }

  addResource(kustomization: string, name: string, from: Written): void {
    const tree = this.edit(kustomization, []);
    if (!tree) return;
    const { path } = setting(tree.from, 'resources');
    const listed = childOf(tree, ...path)?.content ?? [];
    if (Array.isArray(listed)) put(tree, path, { from, content: [...listed, { from, content: name }] });
  }

  /** Tells a render of `files` in terms of the user's own. */
  ledBack(rendering: Rendering): Rendering {
    return this.composed.reduce((each, file) => file.rendering(each), rendering);
  }

  /** Text that kustomize may read in another way stays as it is. */
  private edit(path: string, field: Path): Traced | undefined {
    const written = kustomizationAt(this.original, path);
    if (!written || isUnclear(written)) return undefined;
    const tree = this.trees.get(path) ?? traced(written);
    const node = childOf(tree, ...field);
    if (!node) return undefined;
    this.trees.set(path, tree);
    this.view = undefined;
    return node;
  }
}

function prune(node: Traced, dropped: ReadonlySet<Traced>): void {
  const { content } = node;
  if (typeof content !== 'object' || content === null) return;
  node.content = Array.isArray(content)
    ? content.filter((item) => !dropped.has(item))
    : new Map([...content].filter(([, child]) => !dropped.has(child)));
  for (const child of node.content.values()) prune(child, dropped);
}
