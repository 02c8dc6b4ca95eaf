// Keeps helm and kustomize off the network, whatever a chart or a base asks for.
import { devNull } from 'node:os';
import type { Skip } from '../model/build';
import { quote } from '../model/wording';

/** No port has this number, so Go gives up before it looks up a name or opens a socket. */
const NO_SUCH_PROXY = 'http://offline.invalid:99999';

export const OFFLINE = {
  KUBECONFIG: devNull,
  HELM_NO_PLUGINS: '1',
  HELM_PLUGINS: devNull,
  GIT_ALLOW_PROTOCOL: 'none',
  HTTP_PROXY: NO_SUCH_PROXY,
  HTTPS_PROXY: NO_SUCH_PROXY,
  NO_PROXY: '',
  no_proxy: '',
  // Go sends nothing for loopback through a proxy. But where it takes itself for a CGI script, it refuses all plain HTTP.
  REQUEST_METHOD: 'GET',
  // That leaves HTTPS to loopback. With no authority to trust, it ends at the handshake. macOS and Windows keep their own.
  SSL_CERT_FILE: devNull,
  SSL_CERT_DIR: devNull,
};

export const withoutLogin = (url: string): string => url.replace(/\/\/[^/]*@/, '//');

export const DOWNLOADS_NOTHING = 'and Leadline downloads nothing';

/** Undefined unless a program has failed at a request, which Go tells in these words. */
export function blockedRequest(stderr: string): Skip | undefined {
  const url = /\bGet \\*"(https?:\/\/[^"\\?]*)[^"]*": /i.exec(stderr)?.[1];
  return url === undefined ? undefined : { skipped: `${quote(withoutLogin(url))} is remote, ${DOWNLOADS_NOTHING}` };
}
