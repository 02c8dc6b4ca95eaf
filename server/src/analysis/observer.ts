/** What a batch tells its caller while it works. */
export interface Observer {
  show(activity: string, done: number, total: number): void;
  /** The activity that was shown is over. */
  clear(): void;
  note(message: string): void;
  /** Part of the work could not be done. */
  fail(message: string): void;
}
