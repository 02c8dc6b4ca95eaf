// One HTTP exchange, through the proxy that kubectl would use.
import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { isIP } from 'node:net';
import { pipeline, type Readable } from 'node:stream';
import { checkServerIdentity, type ConnectionOptions, type PeerCertificate, type SecureContext } from 'node:tls';
import { createGunzip } from 'node:zlib';
import { proxyAgents } from '../../libraries';
import { failedProxy, unreachable } from './problems';
import { hostOf, parseProxy, proxyFor } from './proxy';

const ANSWER_SECONDS = 20;
const SILENCE_SECONDS = 40;

export interface Route {
  secureContext?: SecureContext;
  isInsecure?: boolean;
  /** The name to expect in the certificate, if not the URL's host. */
  serverName?: string;
  /** Overrides the environment's proxy. */
  proxy?: string;
}

export interface Exchange extends Route {
  headers: OutgoingHttpHeaders;
  signal: AbortSignal;
  /** Makes the request a POST. */
  form?: URLSearchParams;
}

/** The response fails if it stays silent for too long, so a watch must be shorter than that. */
export function exchange(url: URL, { headers, signal, form, ...route }: Exchange): Promise<IncomingMessage> {
  const options = {
    ...tlsOptions(url, route),
    method: form ? 'POST' : 'GET',
    headers: { accept: 'application/json', 'user-agent': `leadline/${LEADLINE_VERSION}`, ...headers },
    agent: proxyAgent(url, route) ?? false,
    signal,
  };
  return new Promise((resolve, reject) => {
    const request = (url.protocol === 'https:' ? https : http).request(url, options, (response) => {
      clearTimeout(waiting);
      response.setTimeout(SILENCE_SECONDS * 1000, () => response.destroy(unreachable('the connection has stalled')));
      resolve(response);
    });
    const fail = (error: Error): void => {
      clearTimeout(waiting);
      request.destroy();
      reject(error);
    };
    const waiting = setTimeout(
      () => fail(unreachable(`no answer in ${ANSWER_SECONDS} seconds`)),
      ANSWER_SECONDS * 1000,
    );
    request.on('error', fail);
    // The agent would pass a proxy's refusal off as the server's answer.
    request.on('proxyConnect', ({ statusCode }: { statusCode: number }) => {
      if (statusCode === 200) return;
      clearTimeout(waiting);
      reject(failedProxy(statusCode));
    });
    request.end(form?.toString());
  });
}

export function bodyOf(response: IncomingMessage): Readable {
  return response.headers['content-encoding'] === 'gzip' ? pipeline(response, createGunzip(), () => {}) : response;
}

function tlsOptions(url: URL, { secureContext, isInsecure, serverName }: Route): ConnectionOptions {
  const name = serverName || hostOf(url);
  return {
    secureContext,
    rejectUnauthorized: !isInsecure,
    servername: isIP(name) ? '' : name,
    // Behind a proxy Node would check an address against the wrong name. Go never reads the subject's common name.
    checkServerIdentity: (_host, certificate) =>
      checkServerIdentity(name, { ...certificate, subject: {} } as PeerCertificate),
  };
}

function proxyAgent(url: URL, route: Route): http.Agent | undefined {
  const address = route.proxy || proxyFor(url.href);
  if (!address) return undefined;
  const proxy = parseProxy(address);
  const { HttpProxyAgent, HttpsProxyAgent, SocksProxyAgent } = proxyAgents();
  // Go lets every SOCKS proxy resolve the host, which the library does only for socks5h.
  if (proxy.protocol.startsWith('socks5')) return new SocksProxyAgent(proxy.href.replace(/^socks5:/, 'socks5h:'));
  // Go meets an https proxy with the TLS settings of the server behind it.
  const options = tlsOptions(proxy, route);
  return url.protocol === 'https:' ? new HttpsProxyAgent(proxy, options) : new HttpProxyAgent(proxy, options);
}
