import { existsSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { isMap, listAt, mapAt, stringAt, type ValueMap } from '../../data';
import { quote } from '../../model/wording';
import { readDocument } from '../../syntax/document';
import { splitDocuments } from '../../syntax/split';
import { LineIndex } from '../../syntax/text';
import { readFileContent } from '../../files/read-file';
import { clusterFault, userFault } from './context-faults';
import { badKubeconfig, ClusterError } from './problems';

type Section = 'cluster' | 'user' | 'context';

export type Kubeconfig = Record<Section, Map<string, ValueMap>> & { current?: string };

export interface ChosenContext {
  name: string;
  /** A URL with no slash at its end. */
  server: string;
  cluster: ValueMap;
  user: ValueMap;
}

const PATH_FIELDS = ['certificate-authority', 'client-certificate', 'client-key', 'tokenFile'];
const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';
export const IN_CLUSTER = 'in-cluster';

/** Merges as kubectl does: the first file to set a name or the current context wins, and missing files are skipped. */
export function readKubeconfig(explicit?: string): Kubeconfig {
  const listed = process.env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  const paths = explicit ? [explicit] : listed.length > 0 ? listed : [join(homedir(), '.kube', 'config')];
  const merged: Kubeconfig = { cluster: new Map(), user: new Map(), context: new Map() };
  for (const path of paths) {
    const file = readFile(path);
    merged.current ||= stringAt(file, 'current-context');
    for (const section of ['cluster', 'user', 'context'] as const) {
      const seen = new Set<string | undefined>();
      for (const entry of listAt(file, `${section}s`)) {
        const name = stringAt(entry, 'name');
        if (seen.has(name)) throw badKubeconfig(`${path} has two ${section}s named ${quote(name ?? '')}.`);
        seen.add(name);
        if (name === undefined || merged[section].has(name)) continue;
        merged[section].set(name, withAbsolutePaths(mapAt(entry, section) ?? {}, dirname(path)));
      }
    }
  }
  if (!merged.current && (!explicit || existsSync(explicit))) addServiceAccount(merged);
  if (merged.context.size === 0) {
    throw new ClusterError(
      'no-kubeconfig',
      `No kubeconfig found: there is no context in ${paths.join(', ')}.`,
      'Set KUBECONFIG, or open a saved "kubectl get -o json" dump.',
    );
  }
  return merged;
}

/** Inside a pod, kubectl falls back on the pod's own cluster and service account. */
function addServiceAccount(kubeconfig: Kubeconfig): void {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
  const [tokenFile, authority] = [`${SERVICE_ACCOUNT}/token`, `${SERVICE_ACCOUNT}/ca.crt`];
  if (!host || !port || !existsSync(tokenFile)) return;
  if (kubeconfig.context.has(IN_CLUSTER) || kubeconfig.cluster.has(IN_CLUSTER) || kubeconfig.user.has(IN_CLUSTER))
    return;
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  kubeconfig.cluster.set(IN_CLUSTER, { server, ...(existsSync(authority) && { 'certificate-authority': authority }) });
  kubeconfig.user.set(IN_CLUSTER, { tokenFile });
  kubeconfig.context.set(IN_CLUSTER, { cluster: IN_CLUSTER, user: IN_CLUSTER });
  kubeconfig.current = IN_CLUSTER;
}

function readFile(path: string): ValueMap {
  const content = readFileContent(path);
  if (content?.refusal) throw badKubeconfig(`${path} is not used: ${content.refusal}.`);
  const [piece] = splitDocuments(content?.text ?? '');
  if (!content || !piece) return {};
  const { value, problems, limit } = readDocument(piece.text);
  if (isMap(value) && problems.length === 0) return value;
  if (value === null && problems.length === 0 && !limit) return {};
  // The parser's own message may quote a token.
  const { line } = new LineIndex(content.text).position(piece.offset + (problems[0]?.span.start ?? 0));
  throw badKubeconfig(`${path} is not a valid kubeconfig (line ${line + 1}).`);
}

function withAbsolutePaths(entry: ValueMap, folder: string): ValueMap {
  for (const field of PATH_FIELDS) if (stringAt(entry, field)) entry[field] = resolve(folder, String(entry[field]));
  const exec = mapAt(entry, 'exec');
  if (exec && /[\\/]/.test(stringAt(exec, 'command') ?? '')) exec.command = resolve(folder, String(exec.command));
  return entry;
}

export function chooseContext(kubeconfig: Kubeconfig, wanted?: string): ChosenContext {
  const name = wanted || kubeconfig.current;
  if (!name) throw badKubeconfig('The kubeconfig has no current-context.');
  const context = kubeconfig.context.get(name);
  if (!context) throw badKubeconfig(`The kubeconfig has no context ${quote(name)}.`);
  const cluster = kubeconfig.cluster.get(stringAt(context, 'cluster') ?? '');
  const server = serverUrl(stringAt(cluster, 'server') ?? '');
  if (!cluster || !server) throw badKubeconfig(`The context ${quote(name)} has no cluster with a server URL.`);
  const refuse = (section: Section, fault: string | undefined): void => {
    if (fault)
      throw badKubeconfig(`The ${section} ${quote(String(context[section]))} of context ${quote(name)} ${fault}.`);
  };
  const user = kubeconfig.user.get(stringAt(context, 'user') ?? '');
  const isSecure = server.startsWith('https:');
  refuse('cluster', clusterFault(cluster, isSecure));
  // Plain HTTP, such as that of "kubectl proxy", takes no credentials.
  if (isSecure && !context.user) throw badKubeconfig(`The context ${quote(name)} names no user.`);
  if (isSecure) refuse('user', user ? userFault(user) : 'is not in the kubeconfig');
  return { name, server, cluster, user: user ?? {} };
}

function serverUrl(written: string): string | undefined {
  const text = written.includes('://') ? written : `http://${written}`;
  if (!/^https?:/i.test(text) || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  url.search = url.hash = '';
  return url.href.replace(/\/+$/, '');
}
