import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';

const CLUSTER_WIDE =
  /^(Node|Namespace|PersistentVolume|\w+Class|CSIDriver|CSINode|ClusterRole(Binding)?|CustomResourceDefinition)$/;

function plural(kind) {
  const name = kind.toLowerCase();
  return name === 'endpoints' ? name : `${name.replace(/y$/, 'ie').replace(/s$/, 'se')}s`;
}

function collectionPath({ apiVersion, kind }, namespace) {
  const scope = namespace && !CLUSTER_WIDE.test(kind) ? `/namespaces/${namespace}` : '';
  return `/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}${scope}/${plural(kind)}`;
}

const homeOf = (object) => collectionPath(object, object.metadata?.namespace ?? 'default');
export const pathOf = (object) => `${homeOf(object)}/${encodeURIComponent(object.metadata.name)}`;

/** The body of an answer that must have succeeded: `await ok(api.create(node))`. */
export async function ok(answer) {
  const { status, body } = await answer;
  if (status >= 300) throw new Error(`${status}: ${body.message ?? body}`);
  return body;
}

/**
 * A JSON client for the API server. Objects are addressed by their own apiVersion, kind, name and namespace.
 * Every call gives `{ status, body, warnings }`, and a refusal is an answer like any other. Calls beyond
 * 16 at once wait their turn, so `Promise.all` over thousands is fine.
 */
export function createApi({ server, ca, token }) {
  const agent = new Agent({ ca, keepAlive: true, maxSockets: 16 });

  /** A string body is sent as it is, so `contentType: 'application/yaml'` works. */
  async function send(method, path, body?, { contentType = 'application/json', query = {} } = {}) {
    const url = new URL(path, server);
    for (const [key, value] of Object.entries(query)) url.searchParams.set(key, value);
    const headers = { authorization: `Bearer ${token}`, 'content-type': contentType, 'user-agent': 'test-harness' };
    const response = await new Promise((resolve, reject) => {
      const sent = request(url, { method, agent, headers }, resolve);
      // While a test computes for minutes, the server closes its idle connections unnoticed.
      sent.on('error', (error) => (sent.reusedSocket && error.code === 'ECONNRESET' ? resolve() : reject(error)));
      sent.end(typeof body === 'string' ? body : JSON.stringify(body));
    });
    if (!response) return send(method, path, body, { contentType, query });
    const answer = await text(response);
    if (response.statusCode === 429 && /too many requests/i.test(answer))
      return send(method, path, body, { contentType, query });
    return {
      status: response.statusCode,
      body: response.headers['content-type']?.includes('json') ? JSON.parse(answer) : answer,
      warnings: response.headersDistinct.warning ?? [],
    };
  }

  const mergePatch = (path, patch, query) =>
    send('PATCH', path, patch, { contentType: 'application/merge-patch+json', query });

  return {
    send,
    create: (object, query?) => send('POST', homeOf(object), object, { query }),
    dryRun: (object, query?) => send('POST', homeOf(object), object, { query: { dryRun: 'All', ...query } }),
    get: (object) => send('GET', pathOf(object)),
    /** In all namespaces, unless one is given. */
    list: ({ apiVersion, kind, namespace }, query?) =>
      send('GET', collectionPath({ apiVersion, kind }, namespace), undefined, { query }),
    replace: (object, query?) => send('PUT', pathOf(object), object, { query }),
    patch: (object, patch, query?) => mergePatch(pathOf(object), patch, query),
    status: (object, status) => mergePatch(`${pathOf(object)}/status`, { status }, {}),
    delete: (object, query?) => send('DELETE', pathOf(object), undefined, { query }),
    close: () => agent.destroy(),
  };
}
