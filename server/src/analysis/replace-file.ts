import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

/** Replaces a file's content, through any link, or throws the reason and leaves the file as it was. */
export function replaceFile(link: string, content: Buffer): void {
  const path = fs.realpathSync(link);
  const old = fs.statSync(path);
  // The mode is read as well as asked about, because root may write anything.
  if ((old.mode & fs.constants.S_IWUSR) === 0) throw new Error('it is read-only');
  explain('you may not write to it', () => fs.accessSync(path, fs.constants.W_OK));
  if (old.nlink > 1) throw new Error('it has another hard link, which would keep the old text');

  moveIntoPlace(path, content, old);
}

/** Makes a file whole or not at all. */
export function createFile(path: string, content: Buffer): void {
  moveIntoPlace(path, content);
}

function moveIntoPlace(path: string, content: Buffer, old?: fs.Stats): void {
  const temporary = join(dirname(path), `.leadline-${randomUUID()}.tmp`);
  const mode = old ? 0o600 : 0o666;
  const descriptor = explain('no file can be made in its folder', () => fs.openSync(temporary, 'wx', mode));
  try {
    try {
      fill(descriptor, content, old);
    } finally {
      fs.closeSync(descriptor);
    }
    explain('it could not be replaced', () => fs.renameSync(temporary, path));
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

function fill(descriptor: number, content: Buffer, old: fs.Stats | undefined): void {
  const made = fs.fstatSync(descriptor);
  if (old && (made.uid !== old.uid || made.gid !== old.gid))
    explain('its owner or group would change', () => fs.fchownSync(descriptor, old.uid, old.gid));
  explain('the new text could not be written', () => {
    fs.writeFileSync(descriptor, content);
    if (old) fs.fchmodSync(descriptor, old.mode);
    fs.fsyncSync(descriptor);
  });
}

function explain<T>(reason: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    // After the comma come the system call and the temporary file's name.
    throw new Error(`${reason} (${(cause as Error).message.split(',')[0]})`, { cause });
  }
}
