import type { CheckedFile } from '../engine/checked-file';
import type { Engine } from '../engine/engine';
import type { FileView } from '../files/file-view';
import type { Rendered } from '../findings/rendered';
import type { Builds } from '../render/builds';

/** What hovers, completion and navigation can see. */
export interface IdeContext {
  readonly view: FileView;
  readonly engine: Engine;
  readonly builds: Builds;
  readonly files: ReadonlyMap<string, CheckedFile>;
  /** The latest renders of the builds that read a file. */
  rendersOf(uri: string): Rendered[];
}
