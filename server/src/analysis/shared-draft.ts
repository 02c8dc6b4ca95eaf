import type { Projected } from '../findings/projected';
import type { FileObject } from '../model/file-object';
import { Draft, type Original, type TrialRender } from './draft';

const IDLE_MS = 1000;

/** A copy of a large workspace, with its indexes, costs more than a render. So trials in a row take turns with one. */
export class SharedDraft {
  private kept?: { draft: Draft; generation: number; idle: NodeJS.Timeout };

  constructor(private readonly workspace: Original) {}

  /** What a render would have, in place of its build's own. */
  judge(render: TrialRender): { findings: Projected[]; objects: readonly FileObject[] } {
    const { engine } = this.workspace;
    const { generation } = engine;
    if (this.kept?.generation !== generation) this.release();
    this.kept ??= {
      draft: new Draft(this.workspace),
      generation,
      idle: setTimeout(() => this.release(), IDLE_MS).unref(),
    };
    const { draft, idle } = this.kept;
    const { id } = render.build;
    try {
      return { findings: draft.project(render), objects: draft.engine.files.get(id)?.objects ?? [] };
    } finally {
      // It is taken out first, because an edit would move the objects that were just returned.
      for (const input of [undefined, engine.inputOf(id)]) draft.engine.setInput(id, input);
      idle.refresh();
    }
  }

  private release(): void {
    clearTimeout(this.kept?.idle);
    this.kept?.draft.dispose();
    this.kept = undefined;
  }
}
