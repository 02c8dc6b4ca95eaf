import type { Value } from '../../data';
import type { Disk } from '../../model/files';
import { readDocument } from '../../syntax/document';

export const LARGEST_SCHEMA = 16 * 2 ** 20;

/** JSON or YAML. Undefined if it is neither. */
export function parseSchema(text: string): Value | undefined {
  try {
    return JSON.parse(text) as Value;
  } catch {
    const { value, problems } = readDocument(text);
    return problems.length === 0 ? value : undefined;
  }
}

/** A file that cannot be read defines nothing, so its kind is counted as unchecked. */
export function readSchemaFile(disk: Disk, path: string): Value | undefined {
  try {
    const file = disk.binaryFile(path);
    return file && file.size <= LARGEST_SCHEMA ? parseSchema(new TextDecoder().decode(file.read())) : undefined;
  } catch {
    return undefined;
  }
}
