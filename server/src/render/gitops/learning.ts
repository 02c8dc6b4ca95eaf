// Keeps what renders have declared, from one survey to the next.
import type { FinishedRender } from '../renderer';
import { keyOf } from './address';
import type { Followed } from './declared-build';
import type { Deployed } from './deployed';
import { isDeclaration } from './followers';
import { isForeseen } from './writers';
import { writingOf, type Writings } from './written-objects';

export class Learnt {
  readonly writings: Writings = new Map();
  private readonly seen = new WeakSet<FinishedRender>();

  /**
   * Returns whether anything has changed.
   * @param renders Of all the builds that have one.
   * @param followed The declared builds, by their ids.
   */
  add(renders: readonly FinishedRender[], followed: ReadonlyMap<string, Followed>): boolean {
    let hasChanged = false;
    const written = [...followed.values()].flatMap(({ writer, declaration }) => (writer ? [] : declaration.identity));
    for (const render of renders.filter((each) => !this.seen.has(each))) {
      this.seen.add(render);
      const { build, rendering, files } = render;
      const declared = followed.get(build.id);
      // An overlay's own declarations are roots already, and one that others build on is deployed through those.
      const isNewRoot = ({ identity }: Deployed): boolean =>
        build.ownValues !== undefined ||
        (!build.onlyFor && !written.some(({ kind, name }) => kind === identity.kind && name === identity.name));
      const isNew = (object: Deployed): boolean =>
        isDeclaration(object) && (declared ? !isForeseen(declared, object) : isNewRoot(object));
      const key = declared ? keyOf(declared) : build.id;
      const writing = 'text' in rendering ? writingOf(build, rendering, files, isNew) : undefined;
      hasChanged = this.writings.delete(key) || writing !== undefined || hasChanged;
      if (writing) this.writings.set(key, writing);
    }
    return hasChanged;
  }

  /** Forgets the builds that have gone. */
  keepOnly(keys: ReadonlySet<string>): void {
    for (const key of this.writings.keys()) if (!keys.has(key)) this.writings.delete(key);
  }
}
