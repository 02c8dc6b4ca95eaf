/** The files at one moment, by URI: open buffers over the disk. What it has once given does not change. */
export interface Files {
  text(uri: string): string | undefined;
  /** As a file or as a folder. */
  exists(uri: string): boolean;
  /** It leads outside the repository. Such a file has no text, and no tool may be given it. */
  isOutside(uri: string): boolean;
  /** The texts that differ from the disk. */
  readonly unsaved: ReadonlyMap<string, string>;
}
