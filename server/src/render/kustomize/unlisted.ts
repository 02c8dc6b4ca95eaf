// Files near a kustomization that nothing lists. A patch that is new, or commented out, is no whole object.
import { at, listAt, select } from '../../data';
import type { FileObject } from '../../model/file-object';
import type { Files } from '../../model/files';
import { identityOf } from '../../model/identity';
import { FLAWED_DOCUMENT, mayShareNamespace } from '../../model/object';
import { fileUri, folderOf } from '../../model/uris';
import { objectsOf } from '../sources';
import { simulate } from './simulated-build';
import { commentedEntries, type CommentedEntry } from './commented-out';
import type { Layer } from './kustomization';
import type { Resource } from './resource';

const WORKLOAD = ['spec.selector', 'spec.template.spec.containers'];
const REQUIRED = new Map([
  ...['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'].map((kind): [string, string[]] => [kind, WORKLOAD]),
  ['Pod', ['spec.containers']],
  ['Job', ['spec.template.spec.containers']],
  ['CronJob', ['spec.schedule', 'spec.jobTemplate.spec.template.spec.containers']],
  ['PersistentVolumeClaim', ['spec.accessModes', 'spec.resources']],
  ['PersistentVolume', ['spec.accessModes', 'spec.capacity']],
  ['PodDisruptionBudget', ['spec.selector']],
  ['StorageClass', ['provisioner']],
]);

function lacksParts({ kind, data }: FileObject): boolean {
  return (REQUIRED.get(kind) ?? []).some((pattern) => {
    const value = select(data, pattern)[0]?.value;
    const lacksImage = pattern.endsWith('containers') && listAt(value).some((one) => at(one, 'image') === undefined);
    return value === undefined || lacksImage;
  });
}

export class UnlistedFiles {
  private readonly byFolder: Map<string, Layer>;
  private readonly commented = new Map<string, CommentedEntry>();
  private readonly built = new Map<Layer, Resource[]>();

  constructor(
    private readonly files: Files,
    layers: readonly Layer[],
  ) {
    this.byFolder = new Map(layers.map((layer) => [folderOf(fileUri(layer.path)), layer]));
    for (const entry of layers.flatMap((layer) => commentedEntries(files, layer)))
      if (!this.commented.get(entry.uri)?.isPatch) this.commented.set(entry.uri, entry);
  }

  isCommentedOut(uri: string): boolean {
    return this.commented.has(uri);
  }

  isPatch(uri: string): boolean {
    if (this.byFolder.size === 0 || !/\.(ya?ml|json)$/i.test(uri)) return false;
    if (this.commented.get(uri)?.isPatch) return true;

    const beside = this.byFolder.get(folderOf(uri));
    const layer = beside ?? this.byFolder.get(folderOf(folderOf(uri)));
    if (!layer) return false;
    // An empty file is about to be typed into.
    if (beside && !this.files.text(uri)?.trim()) return true;
    return objectsOf(this.files, uri)
      .filter(({ host, kind }) => !host && kind !== FLAWED_DOCUMENT)
      .some((object) => (beside && lacksParts(object)) || this.repeatsMember(object, layer));
  }

  private repeatsMember({ data }: FileObject, layer: Layer): boolean {
    if (!this.built.has(layer)) this.built.set(layer, simulate(this.files, layer.path).resources);
    const { kind, name, namespace } = identityOf(data);
    return this.built
      .get(layer)!
      .some(({ earlier }) =>
        earlier.some((was) => was.kind === kind && was.name === name && mayShareNamespace(was.namespace, namespace)),
      );
  }
}
