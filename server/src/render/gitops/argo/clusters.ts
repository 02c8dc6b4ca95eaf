// The clusters that an Argo CD knows by their Secrets. A Secret's `config`, which holds the login, is never read.
import { isUnknown } from '../../../data';
import { childOf, type Traced } from '../../../provenance/traced';
import type { Declaration, Surroundings } from '../declaration';
import { fileOf, type Deployed } from '../deployed';
import { entriesAt, mapOf, textAt, writtenAt } from '../fields';
import { kustomizationIn } from '../../kustomize/kustomization';
import { folderOf, pathOf } from '../../../model/uris';
import type { Written } from '../../../provenance/written';

export const IN_CLUSTER = { name: 'in-cluster', server: 'https://kubernetes.default.svc' };

/** A field is undefined if it is encrypted, or filled in later. */
export interface RegisteredCluster {
  /** The Secret's name, so that nothing is ever shown on its data. */
  from: Written;
  name?: string;
  server?: string;
  project?: string;
  labels: Traced;
  annotations: Traced;
}

/** Those that are deployed with the declaration or stand beside it, or else those that are applied by hand. */
export function registeredClusters({ cluster }: Declaration, { loose, files }: Surroundings): RegisteredCluster[] {
  const among = (objects: readonly Deployed[]): RegisteredCluster[] => {
    const secrets = objects
      .filter(({ identity }) => identity.kind === 'Secret')
      .map((secret) => secret.fields())
      .filter((fields) => textAt(fields, 'metadata', 'labels', 'argocd.argoproj.io/secret-type') === 'cluster');
    return [...new Map(secrets.map((fields) => [textAt(fields, 'metadata', 'name'), clusterOf(fields)])).values()];
  };
  const own = among([...[...cluster.beside.values()].flatMap((read) => read()), ...cluster.all('Secret')]);
  const isByHand = (secret: Deployed): boolean => !kustomizationIn(files, pathOf(folderOf(fileOf(secret))));
  return own.length > 0 ? own : among(loose.all('Secret').filter(isByHand));
}

function clusterOf(secret: Traced): RegisteredCluster {
  const from = writtenAt(secret, ['metadata', 'name']);
  const isHidden = (text: string): boolean => isUnknown(text) || text.startsWith('ENC[') || text.includes('@');
  const field = (key: string): string | undefined => {
    const isPlain = childOf(secret, 'stringData', key) !== undefined;
    const written = textAt(secret, isPlain ? 'stringData' : 'data', key);
    const text = isPlain ? written : Buffer.from(written, 'base64').toString();
    return isHidden(written) || isHidden(text) ? undefined : text;
  };
  const metadata = (key: string): Traced =>
    mapOf(
      from,
      // An exported Secret has all its data in this one.
      entriesAt(secret, 'metadata', key).filter(
        ([name]) => name !== 'kubectl.kubernetes.io/last-applied-configuration',
      ),
    );
  const [name, server, project] = ['name', 'server', 'project'].map(field);
  return { from, name, server, project, labels: metadata('labels'), annotations: metadata('annotations') };
}
