// Results of earlier runs, on disk. Whatever goes wrong here is a miss.
import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';

const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];
/** An entry takes at most this share of the room, and the folder is trimmed whenever as much has been added. */
const SHARE = 1 / 16;

export interface Room {
  bytes: number;
  entries: number;
}

/** All that a result follows from, as data that JSON can hold. */
export type Key = readonly unknown[];

/**
 * An entry is encrypted with a hash of its key, which is kept nowhere. The key of a render holds the files that went
 * into it, so only someone who has a Secret's file can read what was rendered from it. The cipher's tag also shows an
 * entry that is cut or corrupt.
 */
export class Cache {
  /** What may be added before the folder is trimmed. A process trims at its first entry. */
  private left: Room = { bytes: 0, entries: 0 };

  /** @param release Tells this program from every other build of it. */
  constructor(
    private readonly folder: string,
    private readonly release: string,
    private readonly room: Room = { bytes: 512 * 2 ** 20, entries: 10_000 },
  ) {}

  get(key: Key): Buffer | undefined {
    const { path, secret } = this.entryOf(key);
    try {
      const sealed = fs.readFileSync(path);
      const decipher = createDecipheriv(CIPHER, secret, sealed.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
      const content = decipher.setAuthTag(sealed.subarray(-TAG_BYTES)).update(sealed.subarray(NONCE_BYTES, -TAG_BYTES));
      decipher.final();
      ifPossible(() => fs.utimesSync(path, new Date(), new Date()));
      return content;
    } catch {
      return undefined;
    }
  }

  set(key: Key, content: Buffer): void {
    if (content.length > this.room.bytes * SHARE) return;
    const { path, secret } = this.entryOf(key);
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, secret, nonce);
    const sealed = Buffer.concat([nonce, cipher.update(content), cipher.final(), cipher.getAuthTag()]);
    // Another run sees the old entry or the new one, and never a part.
    const draft = `${path}.${nonce.toString('hex')}`;
    ifPossible(() => {
      this.makeRoomFor(sealed.length);
      fs.writeFileSync(draft, sealed, { mode: 0o600 });
      fs.renameSync(draft, path);
    });
  }

  private entryOf(key: Key): { path: string; secret: Buffer } {
    const hash = createHash('sha512')
      .update(JSON.stringify([this.release, key]))
      .digest();
    return { path: join(this.folder, hash.toString('hex', 0, 20)), secret: hash.subarray(32) };
  }

  private makeRoomFor(bytes: number): void {
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    if (this.left.bytes < bytes || this.left.entries < 1) this.trim();
    this.left = { bytes: this.left.bytes - bytes, entries: this.left.entries - 1 };
  }

  /** Keeps those that were used last. */
  private trim(): void {
    const { folder, room } = this;
    this.left = { bytes: room.bytes * SHARE, entries: room.entries * SHARE };
    const entries = fs.readdirSync(folder).flatMap((name) => {
      const stats = ENTRY_NAME.test(name) && fs.statSync(join(folder, name), { throwIfNoEntry: false });
      return stats ? { name, size: stats.size, usedAt: stats.mtimeMs } : [];
    });
    const taken = { ...this.left };
    for (const { name, size } of entries.sort((a, b) => b.usedAt - a.usedAt)) {
      taken.bytes += size;
      if (++taken.entries > room.entries || taken.bytes > room.bytes) fs.rmSync(join(folder, name), { force: true });
    }
  }
}

/** The user chooses the folder, and may keep other files in it. */
const ENTRY_NAME = /^[\da-f]{40}(\.[\da-f]{24})?$/;

function ifPossible(work: () => void): void {
  try {
    work();
  } catch {
    // The folder is read-only, or its disk is full.
  }
}
