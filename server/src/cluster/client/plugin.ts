// A kubeconfig's credential plugin. What it prints is never shown: it may hold a token.
import { basename } from 'node:path';
import spawn from 'cross-spawn';
import { at, listAt, mapAt, stringAt, type Value, type ValueMap } from '../../data';
import { findProgram, withoutWorkingFolder } from '../../files/programs';
import { inlineOrFile } from './certificates';
import type { Credentials } from './login';
import { ClusterError, failedLogin } from './problems';

// Long enough for a login that opens a browser.
const TIMEOUT_SECONDS = 90;
const LONGEST_OUTPUT = 2 ** 20;
const SHARED_FIELDS = ['server', 'tls-server-name', 'insecure-skip-tls-verify', 'proxy-url', 'disable-compression'];

const titleOf = (exec: ValueMap): string => `The credential plugin ${basename(String(exec.command))}`;
const failure = (exec: ValueMap, what: string): Error => failedLogin(`${titleOf(exec)} ${what}.`);

export async function runPlugin(exec: ValueMap, cluster: ValueMap, signal: AbortSignal): Promise<Credentials> {
  if (exec.interactiveMode === 'Always') {
    throw new ClusterError(
      'unauthorized',
      `${titleOf(exec)} asks for a terminal, and Leadline cannot provide one.`,
      'Set its interactiveMode to IfAvailable, log in with "kubectl get nodes", then retry.',
    );
  }
  const spec = { interactive: false, cluster: exec.provideClusterInfo ? clusterInfo(cluster) : undefined };
  const request = JSON.stringify({ apiVersion: exec.apiVersion, kind: 'ExecCredential', spec });
  return readCredentials(exec, await outputOf(exec, request, signal));
}

function clusterInfo(cluster: ValueMap): object {
  const extension = listAt(cluster, 'extensions').find(
    (entry) => stringAt(entry, 'name') === 'client.authentication.k8s.io/exec',
  );
  return {
    ...Object.fromEntries(SHARED_FIELDS.map((field) => [field, cluster[field] || undefined])),
    'certificate-authority-data': inlineOrFile(cluster, 'certificate-authority')?.toString('base64'),
    config: at(extension, 'extension') ?? null,
  };
}

function outputOf(exec: ValueMap, request: string, signal: AbortSignal): Promise<string> {
  const variables = listAt(exec, 'env').map((entry) => [stringAt(entry, 'name'), stringAt(entry, 'value') ?? '']);
  const env = withoutWorkingFolder({ ...process.env, ...Object.fromEntries(variables), KUBERNETES_EXEC_INFO: request });
  const program = findProgram(String(exec.command), env);
  return new Promise((resolve, reject) => {
    if (program === undefined) return reject(notInstalled(exec));
    // Unlike Node's own spawn, this one starts .cmd and .bat files on Windows.
    const child = spawn(program, listAt(exec, 'args').map(String), {
      env,
      stdio: ['ignore', 'pipe', 'ignore'],
      killSignal: 'SIGKILL',
      windowsHide: true,
      signal,
    });
    const fail = (error: Error): void => {
      clearTimeout(waiting);
      child.kill('SIGKILL');
      child.stdout!.destroy();
      reject(error);
    };
    const waiting = setTimeout(
      () => fail(failure(exec, `gave no answer in ${TIMEOUT_SECONDS} seconds`)),
      TIMEOUT_SECONDS * 1000,
    );
    let output = '';
    child.stdout!.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
      if (output.length > LONGEST_OUTPUT) fail(failure(exec, 'printed more than 1 MiB'));
    });
    child.on('error', ({ code }: NodeJS.ErrnoException) =>
      fail(code === 'ENOENT' ? notInstalled(exec) : failure(exec, `cannot be started (${code})`)),
    );
    child.on('close', (code, killedBy) => {
      clearTimeout(waiting);
      if (code === 0) resolve(output);
      else reject(failure(exec, `failed (${killedBy ?? `exit code ${code}`})`));
    });
  });
}

function notInstalled(exec: ValueMap): Error {
  const hint = stringAt(exec, 'installHint')
    ?.replace(/[\s\p{C}]+/gu, ' ')
    .trim();
  return new ClusterError(
    'bad-kubeconfig',
    `${titleOf(exec)} is not installed, or not on the PATH.`,
    hint || 'Install it, or give its full path in the kubeconfig.',
  );
}

function readCredentials(exec: ValueMap, output: string): Credentials {
  let answer: Value;
  try {
    answer = JSON.parse(output);
  } catch {
    throw failure(exec, 'gave an answer that is not JSON');
  }
  if (stringAt(answer, 'apiVersion') !== exec.apiVersion)
    throw failure(exec, `did not answer in ${exec.apiVersion}, the version that the kubeconfig names`);
  const status = mapAt(answer, 'status');
  const [token, cert, key] = ['token', 'clientCertificateData', 'clientKeyData'].map((field) =>
    stringAt(status, field),
  );
  if (!cert !== !key) throw failure(exec, 'gave only one of a certificate and its key');
  if (!token && !cert) throw failure(exec, 'gave no token or certificate');
  return {
    authorization: token ? `Bearer ${token}` : undefined,
    certificate: cert ? { cert, key } : undefined,
    expires: Date.parse(stringAt(status, 'expirationTimestamp') ?? '') || Infinity,
  };
}
