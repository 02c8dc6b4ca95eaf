import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { isMap, listAt, mapAt, stringAt, type ValueMap } from '../data';
import { quote } from '../rules/wording';
import { readDocument } from '../syntax/document';
import { splitDocuments } from '../syntax/split';
import { LineIndex } from '../syntax/text';
import { readFileContent } from '../workspace/read-file';
import { badKubeconfig, ClusterError } from './problems';

type Section = 'cluster' | 'user' | 'context';

export type Kubeconfig = Record<Section, Map<string, ValueMap>> & { current?: string };

export interface ChosenContext {
  name: string;
  cluster: ValueMap;
  user: ValueMap;
}

const PATH_FIELDS = ['certificate-authority', 'client-certificate', 'client-key', 'tokenFile'];

/** Merges as kubectl does: the first file to set a name or the current context wins, and missing files are skipped. */
export function readKubeconfig(explicit?: string): Kubeconfig {
  const listed = process.env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  const paths = explicit ? [explicit] : listed.length > 0 ? listed : [join(homedir(), '.kube', 'config')];
  const merged: Kubeconfig = { cluster: new Map(), user: new Map(), context: new Map() };
  for (const path of paths) {
    const file = readFile(path);
    merged.current ||= stringAt(file, 'current-context');
    for (const section of ['cluster', 'user', 'context'] as const) {
      for (const entry of listAt(file, `${section}s`)) {
        const name = stringAt(entry, 'name');
        if (name === undefined || merged[section].has(name)) continue;
        merged[section].set(name, withAbsolutePaths(mapAt(entry, section) ?? {}, dirname(path)));
      }
    }
  }
  if (merged.context.size === 0) {
    throw new ClusterError(
      'no-kubeconfig',
      `No kubeconfig found: there is no context in ${paths.join(', ')}.`,
      'Set KUBECONFIG, or open a saved "kubectl get -o json" dump.',
    );
  }
  return merged;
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
  const server = stringAt(cluster, 'server') ?? '';
  if (!cluster || !/^https?:\/\//.test(server) || !URL.canParse(server)) {
    throw badKubeconfig(`The context ${quote(name)} has no cluster with a server URL.`);
  }
  return { name, cluster, user: kubeconfig.user.get(stringAt(context, 'user') ?? '') ?? {} };
}
