import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { LIMITS } from '../syntax/limits';
import type { FileContent } from './source-file';
import { BYTE_ORDER_MARK } from '../syntax/byte-order-mark';

export const TOO_LARGE = `it is larger than ${LIMITS.fileBytes / 2 ** 20} MiB`;
/** How much of such a file is read, to tell what it is. */
export const BEGINNING_BYTES = 4096;

export function decode(bytes: Uint8Array): FileContent {
  return { text: legacyHookDecode(bytes), encoding: getBOMEncoding(bytes) ?? undefined };
}

/** The text of `decode`, a part at a time. */
export function* decodeInChunks(bytes: Uint8Array, size = 2 ** 20): Generator<string> {
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8');
  for (let start = 0; start < bytes.length; start += size)
    yield decoder.decode(bytes.subarray(start, start + size), { stream: start + size < bytes.length });
}

/** The bytes that `decode` took this text and encoding from. */
export function encode(text: string, encoding: string | undefined): Buffer {
  if (!encoding) return Buffer.from(text);
  const bytes = Buffer.from(BYTE_ORDER_MARK + text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** A file that has vanished gives nothing. One that cannot be read, or is too large, gives a refusal. */
export function readFileContent(path: string): FileContent | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    return stats.size > LIMITS.fileBytes
      ? { ...decode(beginning(path)), refusal: TOO_LARGE }
      : decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const isAbsent = code === 'ENOENT' || code === 'ENOTDIR' || code === 'ELOOP';
    return isAbsent ? undefined : { text: '', refusal: `it cannot be read (${code})` };
  }
}

function beginning(path: string): Uint8Array {
  const bytes = Buffer.alloc(BEGINNING_BYTES);
  const file = openSync(path, 'r');
  try {
    return bytes.subarray(0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}
