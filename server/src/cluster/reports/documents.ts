import { mapAt } from '../../data';
import { facts } from '../../ecosystem/all';
import type { Whole } from '../../kubernetes/cluster/trimming';
import type { ClusterDocument, Outcome } from '../../protocol';
import type { ClusterReader } from '../client/reader';

/** EKS has both of kube-proxy's, and keeps the settings in the first. */
const CONFIG_MAPS = {
  'kube-proxy': ['kube-proxy-config', 'kube-proxy'],
  kubelet: ['kubelet-config'],
  coredns: facts((product) => product.corefileConfigMaps),
};

const CONFIG_MAP_NAMES = Object.values(CONFIG_MAPS).flat();

export const DOCUMENT_NEEDS = [{ kind: 'Node' }, { kind: 'ConfigMap', names: CONFIG_MAP_NAMES }] as const;

/** kubectl takes names for one kind and namespace at a time, so these are saved apart from the rest of a dump. */
export const CONFIG_DUMP_COMMAND = `kubectl get configmaps ${CONFIG_MAP_NAMES.join(' ')} -n kube-system --ignore-not-found -o json`;

export async function readClusterDocument(
  reader: ClusterReader,
  wanted: ClusterDocument,
  dumpName: string | undefined,
): Promise<Outcome<{ yaml: string }>> {
  if ('node' in wanted) {
    const node = await reader.call('get', 'Node', wanted.node);
    return node ? { yaml: await toYaml(node) } : { error: `There is no node ${wanted.node}.` };
  }
  const names = CONFIG_MAPS[wanted.config];
  for (const name of names) {
    const configMap = await reader.call('get', 'ConfigMap', name, 'kube-system');
    if (configMap) return { yaml: await toYaml(configMap) };
  }
  const missing = `ConfigMap ${names.join(' or ')} in kube-system`;
  return {
    error: dumpName
      ? `The dump ${dumpName} has no ${missing}. To see it, append the output of: ${CONFIG_DUMP_COMMAND}`
      : `There is no ${missing}. This cluster keeps those settings elsewhere.`,
  };
}

async function toYaml({ apiVersion, kind, ...object }: Whole): Promise<string> {
  const { stringify } = await import('yaml');
  const metadata = { ...mapAt(object, 'metadata'), managedFields: undefined };
  return stringify({ apiVersion, kind, ...object, metadata }, { version: '1.1', lineWidth: 0 });
}
