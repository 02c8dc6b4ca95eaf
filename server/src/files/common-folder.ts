import { dirname } from 'node:path';
import { isWithin } from '../model/uris';

export function commonFolder(a: string, b: string): string {
  return dirname(a) === a || isWithin(b, a) ? a : commonFolder(dirname(a), b);
}
