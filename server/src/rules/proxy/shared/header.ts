import type { ValueMap } from '../../../data';
import { PROXY_API_VERSION, PROXY_SCHEMA } from '../../../kubernetes/proxy/schema';
import { isNearMiss } from '../../../near-miss';
import { PROXY_CONFIG } from '../../../predictions/proxy/config';

export const HEADER = { apiVersion: PROXY_API_VERSION, kind: PROXY_CONFIG };

export interface MisspeltHeader {
  written: string;
  meant: string;
  /** kube-proxy looks for the header before it decodes the rest, and does so in any case of letters. */
  isRead: boolean;
}

/** The keys that stand in for a missing `apiVersion` or `kind`, told by their spelling or their value. */
export function misspeltHeaders(data: ValueMap): MisspeltHeader[] {
  const unknown = Object.keys(data).filter((key) => !Object.hasOwn(PROXY_SCHEMA, key));
  return Object.entries(HEADER).flatMap(([meant, value]) => {
    if (data[meant] !== undefined) return [];
    const read = unknown.find((key) => key.toLowerCase() === meant.toLowerCase());
    const written = read ?? unknown.find((key) => isNearMiss(key, meant) || data[key] === value);
    return written === undefined ? [] : { written, meant, isRead: read !== undefined };
  });
}
