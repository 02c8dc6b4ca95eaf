import { faultOf, type Finding } from '../model/finding';

/**
 * Renders may overrule a file's own findings, as where every overlay replaces a placeholder. Those stay away while
 * the next renders are awaited, or they would blink at each keystroke.
 */
export class Overruled {
  private readonly keys = new Map<string, Set<string>>();

  /** @param kept What became of `own` beside renders that are current. */
  note(uri: string, own: readonly Finding[], kept: readonly Finding[]): void {
    const places = new Set(kept.map(({ rule, start }) => `${rule.id} ${start}`));
    const gone = own.filter(({ rule, start }) => !places.has(`${rule.id} ${start}`));
    if (gone.length > 0) this.keys.set(uri, new Set(gone.map(faultOf)));
    else this.keys.delete(uri);
  }

  without(uri: string, own: readonly Finding[]): Finding[] {
    return own.filter((finding) => !this.keys.get(uri)?.has(faultOf(finding)));
  }
}
