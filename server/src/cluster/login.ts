import { execFile } from 'node:child_process';
import { basename } from 'node:path';
import { listAt, mapAt, stringAt, type ValueMap } from '../data';
import type { ChosenContext } from './kubeconfig';
import { failedLogin } from './problems';

// Long enough for a login that opens a browser.
const TIMEOUT_SECONDS = 90;
const EXPIRY_MARGIN_MS = 10_000;

export interface Credentials {
  /** Fields of a kubeconfig user. */
  user: ValueMap;
  expires: number;
}

/** A kubeconfig's credential plugin. It runs once at a time, and never again after it has failed. */
export class ExecLogin {
  private latest?: Promise<Credentials>;

  constructor(
    private readonly context: ChosenContext,
    private readonly signal: AbortSignal,
  ) {}

  /** @param refused Credentials that the server has turned down. */
  async credentials(refused?: Credentials): Promise<Credentials> {
    const known = this.latest;
    const cached = known && (await known);
    if (cached && cached !== refused && cached.expires > Date.now()) return cached;
    if (this.latest === known) this.latest = this.run();
    return this.latest!;
  }

  private run(): Promise<Credentials> {
    const exec = mapAt(this.context.user, 'exec')!;
    const command = stringAt(exec, 'command') ?? '';
    const variables = listAt(exec, 'env').map((entry) => [stringAt(entry, 'name'), stringAt(entry, 'value')]);
    const options = {
      env: { ...process.env, ...Object.fromEntries(variables), KUBERNETES_EXEC_INFO: this.request(exec) },
      timeout: TIMEOUT_SECONDS * 1000,
      killSignal: 'SIGKILL',
      windowsHide: true,
      signal: this.signal,
    } as const;
    const failure = (what: string): Error => failedLogin(`The credential plugin ${basename(command)} ${what}.`);
    // What the plugin prints is never shown: it may hold a token.
    return new Promise((resolve, reject) => {
      execFile(command, listAt(exec, 'args').map(String), options, (error, stdout) => {
        const credentials = error ? undefined : readCredentials(stdout);
        if (credentials) resolve(credentials);
        else if (!error) reject(failure('gave no token or certificate'));
        else if (error.code === 'ENOENT') reject(failure('is not installed, or not on the PATH'));
        else
          reject(
            failure(error.killed ? `gave no answer in ${TIMEOUT_SECONDS} seconds` : `failed (exit code ${error.code})`),
          );
      }).stdin?.end();
    });
  }

  private request(exec: ValueMap): string {
    const { cluster } = this.context;
    const config = listAt(cluster, 'extensions').find(
      (entry) => stringAt(entry, 'name') === 'client.authentication.k8s.io/exec',
    );
    const info = exec.provideClusterInfo
      ? { ...cluster, extensions: undefined, config: mapAt(config, 'extension') }
      : undefined;
    return JSON.stringify({
      apiVersion: exec.apiVersion,
      kind: 'ExecCredential',
      spec: { interactive: false, cluster: info },
    });
  }
}

function readCredentials(output: string): Credentials | undefined {
  let status: ValueMap | undefined;
  try {
    status = mapAt(JSON.parse(output), 'status');
  } catch {
    return undefined;
  }
  const encoded = (field: string): string => Buffer.from(stringAt(status, field) ?? '').toString('base64');
  const user = {
    token: stringAt(status, 'token') ?? '',
    'client-certificate-data': encoded('clientCertificateData'),
    'client-key-data': encoded('clientKeyData'),
  };
  if (!user.token && !user['client-certificate-data']) return undefined;
  const expiry = Date.parse(stringAt(status, 'expirationTimestamp') ?? '') || Infinity;
  return { user, expires: Math.max(expiry - EXPIRY_MARGIN_MS, Date.now() + 1000) };
}
