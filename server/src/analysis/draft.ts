import type { Engine } from '../engine/engine';
import { ownFindings, shownFindings } from '../findings/file-findings';
import { Locator } from '../findings/locator';
import { projectFindings } from '../findings/project';
import type { Projected } from '../findings/projected';
import { reconcile, type Surroundings } from '../findings/reconcile';
import { Rendered } from '../findings/rendered';
import type { FileObject } from '../model/file-object';
import type { FileEdit, Finding } from '../model/finding';
import { applyEdits } from '../syntax/text';
import { inputFrom } from './output';
import type { Build, Rendering } from '../model/build';
import type { Files } from '../model/files';

export type Texts = ReadonlyMap<string, string>;

/** What a draft is copied from. */
export interface Original {
  readonly engine: Engine;
  readonly files: Engine['files'];
  surroundingsOf(uri: string): Surroundings;
}

/** A copy of a workspace's files that can be edited and checked. The workspace never sees it. */
export class Draft {
  /** The files that differ from the workspace's. */
  readonly edited = new Map<string, string>();
  private copy?: Engine;

  constructor(private readonly workspace: Original) {}

  get engine(): Engine {
    return (this.copy ??= this.workspace.engine.copy());
  }

  text(uri: string): string {
    return this.edited.get(uri) ?? this.workspace.files.get(uri)?.text ?? '';
  }

  /** The files that these edits touch, as they would be. */
  textsAfter(edits: readonly FileEdit[]): Texts {
    const editsIn = (uri: string): FileEdit[] => edits.filter((edit) => edit.uri === uri);
    const uris = [...new Set(edits.map(({ uri }) => uri))];
    return new Map(uris.map((uri) => [uri, applyEdits(this.text(uri), editsIn(uri))]));
  }

  apply(edits: readonly FileEdit[]): void {
    for (const [uri, text] of this.textsAfter(edits)) {
      this.edited.set(uri, text);
      this.engine.setText(uri, text);
    }
  }

  /** Looks at the files with these texts, and then takes them back. */
  supposing<T>(texts: Texts, look: () => T): T {
    for (const [uri, text] of texts) this.engine.setText(uri, text);
    try {
      return look();
    } finally {
      for (const uri of texts.keys()) this.engine.setText(uri, this.text(uri));
    }
  }

  /** What a file has by itself, whether shown or suppressed. With an offset, only the document there is checked. */
  ownFindings(uri: string, around?: number): Iterable<Finding> {
    const { files, host } = this.engine;
    const file = files.get(uri);
    if (!file) return [];
    const isThere = ({ piece: { offset, text } }: FileObject): boolean =>
      around === undefined || (offset <= around && around <= offset + text.length);
    return ownFindings(file, host.settingsOf(uri), host.checking, file.objects.filter(isThere));
  }

  /** What would be shown on a file, given the renders that read it. */
  findings(uri: string, renders: readonly TrialRender[] = []): Finding[] {
    const { engine } = this;
    const file = engine.files.get(uri);
    if (!file) return [];
    for (const render of renders) this.setOutput(render);
    const rendered = renders.map(({ build, rendering, files }) => new Rendered(engine, build, rendering, files));
    const builds = renders.map(({ build }) => build);
    const own = this.ownFindings(uri);
    // The workspace's other renders do not hold for the draft, and nothing is waited for.
    const surroundings = { ...this.workspace.surroundingsOf(uri), awaits: () => false, reading: () => [] };
    const all = renders.length > 0 ? reconcile(file, own, builds, rendered, surroundings) : own;
    return shownFindings(file, all, engine.host.settingsOf(uri));
  }

  /** The findings of one render, on the files as it read them. */
  project(render: TrialRender): Projected[] {
    const { build, files, rendering } = render;
    if (!('text' in rendering)) return [];
    this.setOutput(render);
    return projectFindings(this.engine, new Locator({ build, files, isEdited: () => false }, rendering.provenance));
  }

  dispose(): void {
    this.copy?.recheckAll();
  }

  private setOutput({ build, rendering }: TrialRender): void {
    this.engine.setInput(build.id, inputFrom(build, rendering));
  }
}

export interface TrialRender {
  build: Build;
  rendering: Rendering;
  /** As they were rendered. */
  files: Files;
}
