// Plain downloads of public files, with the same proxies and time limits as a cluster's client.
import type { IncomingMessage } from 'node:http';
import { bodyOf, exchange } from './http';

const MOST_REDIRECTS = 5;
const LONGEST_DOWNLOAD = 120_000;

/** Its downloads give undefined for a file that is not there. A host that cannot be reached is not tried again. */
export function downloader(stop?: AbortSignal): (url: string, mostBytes: number) => Promise<string | undefined> {
  const unreachable = new Map<string, unknown>();

  async function get(url: URL, signal: AbortSignal, redirects = 0): Promise<IncomingMessage> {
    if (unreachable.has(url.origin)) throw unreachable.get(url.origin);
    const response = await exchange(url, { headers: { accept: '*/*', 'accept-encoding': 'gzip' }, signal }).catch(
      (error: unknown) => {
        unreachable.set(url.origin, error);
        throw error;
      },
    );
    const { statusCode = 0, headers } = response;
    if (statusCode < 300 || statusCode >= 400 || !headers.location) return response;
    response.destroy();
    const next = new URL(headers.location, url);
    if (redirects >= MOST_REDIRECTS) throw new Error('it redirects too often');
    if (!['https:', url.protocol].includes(next.protocol)) throw new Error('it redirects to an insecure address');
    return get(next, signal, redirects + 1);
  }

  return async (address, mostBytes) => {
    if (!URL.canParse(address)) throw new Error('that is not a URL');
    const timeout = AbortSignal.timeout(LONGEST_DOWNLOAD);
    const response = await get(new URL(address), stop ? AbortSignal.any([stop, timeout]) : timeout);
    try {
      if (response.statusCode === 404) return undefined;
      if (response.statusCode !== 200) throw new Error(`the server answers with status ${response.statusCode}`);
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of bodyOf(response) as AsyncIterable<Buffer>) {
        if ((size += chunk.length) > mostBytes) throw new Error('it is too large');
        chunks.push(chunk);
      }
      return new TextDecoder().decode(Buffer.concat(chunks));
    } finally {
      response.destroy();
    }
  };
}
