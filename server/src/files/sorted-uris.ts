import { isInside } from '../model/uris';

/** Finds the files in a folder without looking at the others. */
export class SortedUris {
  private readonly uris: string[];

  constructor(uris: Iterable<string>) {
    this.uris = [...uris].sort();
  }

  inside(folder: string): string[] {
    const { uris } = this;
    const prefix = folder.endsWith('/') ? folder : `${folder}/`;
    let [start, end] = [0, uris.length];
    while (start < end) {
      const middle = (start + end) >>> 1;
      if (uris[middle]! < prefix) start = middle + 1;
      else end = middle;
    }
    while (end < uris.length && isInside(uris[end]!, folder)) end++;
    return uris.slice(start, end);
  }
}
