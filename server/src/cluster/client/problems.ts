import type { ClusterProblem } from '../../protocol';

/** A failure that has a plain explanation. Its text never holds a credential. */
export class ClusterError extends Error {
  readonly problem: ClusterProblem;
  /** How long the server asked to be left alone. */
  retryAfterMs?: number;

  constructor(
    reason: ClusterProblem['reason'],
    explanation: string,
    nextStep: string,
    readonly status?: number,
  ) {
    super(`${explanation} ${nextStep}`);
    this.problem = { reason, explanation, nextStep };
  }

  static of(problem: ClusterProblem): ClusterError {
    return Object.assign(new ClusterError(problem.reason, problem.explanation, problem.nextStep), { problem });
  }
}

const TLS_FAILURE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY|ERR_TLS|ERR_SSL/;

export function asClusterError(error: unknown): ClusterError {
  if (error instanceof ClusterError) return error;
  const { code = '', message } = error as NodeJS.ErrnoException;
  if (code === 'ERR_INVALID_CHAR')
    return badKubeconfig(
      'The token or the impersonated user holds a line break or another character that cannot be sent.',
    );
  if (TLS_FAILURE.test(code)) {
    return new ClusterError(
      'unreachable',
      `No trusted connection to the API server could be made: ${message}.`,
      "Check the kubeconfig's server and certificate-authority.",
    );
  }
  return unreachable(error instanceof SyntaxError ? 'its answer is not JSON' : message || code);
}

export function unreachable(cause: string, status?: number): ClusterError {
  return new ClusterError(
    'unreachable',
    `The API server cannot be reached: ${cause}.`,
    'Check that the cluster is running, and that your VPN or proxy is up.',
    status,
  );
}

export function badKubeconfig(explanation: string): ClusterError {
  return new ClusterError('bad-kubeconfig', explanation, 'Correct the kubeconfig, or choose another context.');
}

export function failedLogin(explanation: string): ClusterError {
  return new ClusterError('unauthorized', explanation, 'Log in again so that "kubectl get nodes" works, then retry.');
}

export function failedProxy(status: number): ClusterError {
  return new ClusterError(
    'unreachable',
    `The proxy answered ${status} when asked for a connection to the API server.`,
    status === 407
      ? "Check the user and password in the proxy's URL."
      : "Check the kubeconfig's proxy-url, or HTTPS_PROXY and NO_PROXY.",
  );
}

export function notReady(): ClusterError {
  return new ClusterError(
    'unreachable',
    'The API server refuses requests, and may still be starting.',
    'Wait a moment.',
  );
}

/** @param action Such as `list nodes`. */
export function refusal(status: number, action: string): ClusterError {
  if (status === 401) return failedLogin('The cluster did not accept your credentials (401 Unauthorized).');
  if (status === 407) return failedProxy(status);
  if (status === 403) {
    return new ClusterError(
      'forbidden',
      `It is forbidden for your user to ${action}.`,
      "Ask an administrator for the read-only role in Leadline's docs/cluster.md, or choose another context.",
      status,
    );
  }
  const answered = `answered ${status} when asked to ${action}.`;
  const [explanation, nextStep] =
    status === 429
      ? [`The API server is busy: it ${answered}`, 'Try again in a moment.']
      : status >= 500
        ? [
            `The API server, or a gateway in front of it, ${answered}`,
            'Try again in a moment. If it continues, check the health of the control plane.',
          ]
        : [`The server ${answered}`, "Check that the kubeconfig's server is the address of the API server."];
  return new ClusterError('unreachable', explanation, nextStep, status);
}

/** The role forbids it, or the dump lacks it. */
export function isRefusal({ reason }: ClusterProblem): boolean {
  return reason === 'forbidden' || reason === 'bad-snapshot';
}
