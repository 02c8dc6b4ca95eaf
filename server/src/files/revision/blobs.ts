import { gitOutput } from './run-git';

/** Starting git costs more than reading a small file, so the files that follow the wanted one are read with it. */
const READ_AHEAD = { files: 1000, bytesEach: 2 ** 17 };
const MOST_KEPT_BYTES = 2 ** 26;
const BATCH_BYTES = 2 ** 22;

/** The contents of a commit's files, by their hashes. */
export class Blobs {
  private readonly sizes = new Map<string, number>();
  private readonly kept = new Map<string, Buffer>();
  private keptBytes = 0;

  /** @param hashes Of those that the repository has, in the order of their paths. */
  constructor(
    private readonly top: string,
    private readonly hashes: readonly string[],
  ) {
    for (const line of this.catFile('--batch-check', hashes).toString().split('\n')) {
      const [hash, , size] = line.split(' ');
      if (size !== undefined) this.sizes.set(hash!, Number(size));
    }
  }

  /** Undefined if the repository lacks it. */
  sizeOf(hash: string): number | undefined {
    return this.sizes.get(hash);
  }

  read(hash: string): Buffer {
    if (!this.kept.has(hash)) this.load([hash, ...this.following(hash)]);
    return this.kept.get(hash)!;
  }

  beginning(hash: string, bytes: number): Buffer {
    return gitOutput(this.top, ['cat-file', 'blob', hash], { mostBytes: bytes }).subarray(0, bytes);
  }

  private following(hash: string): string[] {
    const start = this.hashes.indexOf(hash) + 1;
    let bytes = 0;
    return this.hashes.slice(start, start + READ_AHEAD.files).filter((other) => {
      const size = this.sizes.get(other) ?? Infinity;
      return size <= READ_AHEAD.bytesEach && !this.kept.has(other) && (bytes += size) <= BATCH_BYTES;
    });
  }

  /** Git prints a line about each, its bytes and a line break. */
  private load(hashes: readonly string[]): void {
    if (this.keptBytes > MOST_KEPT_BYTES) {
      this.kept.clear();
      this.keptBytes = 0;
    }
    const output = this.catFile('--batch', hashes);
    let offset = 0;
    for (const hash of hashes) {
      const start = output.indexOf('\n', offset) + 1;
      const end = start + this.sizes.get(hash)!;
      this.kept.set(hash, output.subarray(start, end));
      offset = end + 1;
    }
    this.keptBytes += output.length;
  }

  private catFile(mode: string, hashes: readonly string[]): Buffer {
    return gitOutput(this.top, ['cat-file', mode, '--buffer'], { input: hashes.map((hash) => `${hash}\n`).join('') });
  }
}
