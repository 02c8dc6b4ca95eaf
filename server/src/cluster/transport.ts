// GET requests to an API server. Nothing here can send any other method.
import { readFile } from 'node:fs/promises';
import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';

import { mapAt, stringAt, type ValueMap } from '../data';

import type { ChosenContext } from './kubeconfig';
import { ExecLogin, type Credentials } from './login';
import { badKubeconfig, failedLogin, unreachable } from './problems';
import { proxyFor } from './proxy';

const ANSWER_SECONDS = 20;
const SILENCE_SECONDS = 40;

export class Transport {
  private readonly server: string;
  private readonly login?: ExecLogin;
  private readonly config = new KubeConfig();

  constructor(
    private readonly context: ChosenContext,
    private readonly closed: AbortSignal,
  ) {
    this.server = String(context.cluster.server).replace(/\/$/, '');
    if (mapAt(context.user, 'exec')) this.login = new ExecLogin(context, closed);
  }

  /** The response fails if it then stays silent for too long, so a watch must be shorter than that. */
  async get(path: string, signal = this.closed): Promise<IncomingMessage> {
    const credentials = await this.login?.credentials();
    const response = await this.send(path, credentials, signal);
    if (response.statusCode !== 401 || !this.login) return response;
    response.destroy();
    return this.send(path, await this.login.credentials(credentials), signal);
  }

  private async send(
    path: string,
    credentials: Credentials | undefined,
    signal: AbortSignal,
  ): Promise<IncomingMessage> {
    const options = await this.options(credentials);
    const { get } = this.server.startsWith('https') ? https : http;
    return new Promise((resolve, reject) => {
      const request = get(this.server + path, { ...options, signal }, (response) => {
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
    });
  }

  private async options(credentials: Credentials | undefined): Promise<RequestOptions> {
    const { cluster, user } = this.context;
    const options: RequestOptions = {
      headers: { accept: 'application/json', 'user-agent': `leadline/${LEADLINE_VERSION}` },
    };
    try {
      const tokenFile = stringAt(user, 'tokenFile');
      // Read for each request, because such tokens are rotated.
      const token = tokenFile ? (await readFile(tokenFile, 'utf8')).trim() : user.token;
      const isPlain = this.server.startsWith('http:');
      // Like kubectl, send no credentials in the clear. The library takes plain HTTP only with this flag.
      if (isPlain) this.load({ ...cluster, 'insecure-skip-tls-verify': true }, {});
      else this.load(cluster, { ...user, token: token ?? null, exec: null, ...credentials?.user });
      await this.config.applyToHTTPSOptions(options);
      return options;
    } catch (error) {
      const { path, code } = error as NodeJS.ErrnoException;
      throw path
        ? badKubeconfig(`The kubeconfig names ${path}, which cannot be read (${code}).`)
        : failedLogin("The kubeconfig's credentials could not be used.");
    }
  }

  private load(cluster: ValueMap, user: ValueMap): void {
    const name = 'chosen';
    this.config.loadFromString(
      JSON.stringify({
        clusters: [{ name, cluster: { ...cluster, 'proxy-url': cluster['proxy-url'] || proxyFor(this.server) } }],
        users: [{ name, user }],
        contexts: [{ name, context: { cluster: name, user: name } }],
        'current-context': name,
      }),
    );
  }
}
