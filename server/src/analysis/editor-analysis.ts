import { Analysis } from './analysis';
import { Assistance } from './assistance';
import { Background } from './background';
import { Checks } from './checks';
import { DiskIndex } from './disk-index';
import { Navigation } from './navigation';
import { Previews } from './previews';
import { Repairs } from './repairs';
import { Texts } from './texts';
import type { WorkspaceEvent } from './workspace';

/** An analysis that follows an editor, with its questions by subject. It is apart so that the command line does not load them. */
export class EditorAnalysis extends Analysis {
  readonly texts = new Texts(this.workspace);
  readonly disk = new DiskIndex(this.workspace);
  readonly checks = new Checks(this.workspace);
  readonly previews = new Previews(this.workspace);
  readonly background = new Background(this.workspace);
  readonly repairs = new Repairs(this.workspace);
  readonly assistance = new Assistance(this.workspace);
  readonly navigation = new Navigation(this.workspace);

  /** Lets later runs know which objects the API server takes. */
  saveVerdicts(): void {
    this.workspace.passed.save();
  }

  /** Listeners are called in the middle of a change, so they should only take note of it. */
  listen(listener: (event: WorkspaceEvent) => void): void {
    this.workspace.listen(listener);
  }
}
