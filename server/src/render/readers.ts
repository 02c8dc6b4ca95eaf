import { addToList } from '../kubernetes/label-indexes';
import type { Build } from '../model/build';
import { folderOf } from '../model/uris';

/** Finds the builds that read a file without asking each of them. */
export class Readers {
  private readonly known = new Map<string, readonly Build[]>();
  private positions?: Map<string, number[]>;

  constructor(private readonly builds: readonly Build[]) {}

  /** In the order of the builds. */
  of(uri: string): readonly Build[] {
    let readers = this.known.get(uri);
    if (!readers) this.known.set(uri, (readers = this.candidates(uri).filter((build) => build.reads(uri))));
    return readers;
  }

  private candidates(uri: string): Build[] {
    const positions = (this.positions ??= this.index());
    const found = new Set<number>();
    for (let place = uri; place !== ''; place = folderOf(place))
      for (const position of positions.get(place) ?? []) found.add(position);
    return [...found].sort((a, b) => a - b).map((position) => this.builds[position]!);
  }

  private index(): Map<string, number[]> {
    const positions = new Map<string, number[]>();
    for (const [position, { within }] of this.builds.entries())
      for (const uri of within) addToList(positions, uri, position);
    return positions;
  }
}
