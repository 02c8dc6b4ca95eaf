import type { EditorSettings } from '../config/settings';
import type { LineIndex } from '../syntax/text';
import type { Workspace } from './workspace';

export interface CheckedText {
  text: string;
  lines: LineIndex;
}

/** The folders, settings and open texts that an editor gives, and the texts that are checked. */
export class Texts {
  constructor(private readonly workspace: Workspace) {}

  get roots(): readonly string[] {
    return this.workspace.view.roots;
  }

  setRoots(roots: readonly string[]): void {
    this.workspace.setRoots(roots);
  }

  isInRoots(uri: string): boolean {
    return this.workspace.view.rootOf(uri) !== undefined;
  }

  setSettings(root: string, settings: EditorSettings): void {
    this.workspace.view.setEditorSettings(root, settings);
  }

  /** Undefined closes it. */
  setBuffer(uri: string, buffer: { text: string; languageId: string } | undefined): void {
    this.workspace.view.setBuffer(uri, buffer);
  }

  /** Has an open text checked whatever it looks like. */
  askFor(uri: string): void {
    const { view } = this.workspace;
    if (view.state(uri).buffer) view.setAskedFor(uri, true);
  }

  stopAskingFor(uri: string): void {
    this.workspace.view.setAskedFor(uri, false);
  }

  get(uri: string): CheckedText | undefined {
    const file = this.workspace.files.get(uri);
    return (
      file && {
        text: file.text,
        get lines() {
          return file.lines;
        },
      }
    );
  }

  isIgnored(uri: string): boolean {
    return this.workspace.settings.isIgnored(uri);
  }

  countObjects(uri: string): number {
    return this.workspace.files.get(uri)?.objects.length ?? 0;
  }
}
