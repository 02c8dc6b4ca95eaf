import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { at, isMap, stringAt, type Value, type ValueMap } from '../../data';
import { readDocument } from '../../syntax/document';
import { parseJsonStream } from '../../syntax/json-stream';
import { LIMITS } from '../../syntax/limits';
import { isJson, splitDocuments } from '../../syntax/split';
import { decode, decodeInChunks } from '../../files/read-file';
import { kindOf } from '../../formats/kinds';
import { asCounterpart, DEFINITIONS, type Wanted } from '../../kubernetes/cluster/counterparts';
import { qualifiedKind } from '../../kubernetes/kinds';
import { trim, type Trimmed, type Whole } from '../../kubernetes/cluster/trimming';
import { ClusterError } from './problems';
import { RESOURCES, type LiveKind, type Query } from '../../kubernetes/cluster/resources';
import { asUpdate, type Source, type Update } from './source';

/** Every cluster has these, and only the documented command saves them all. */
const ALWAYS_SOME = ['Node', 'Namespace', 'ServiceAccount', 'PriorityClass'];
/** A dump that was saved with that command lacks these only if its cluster has none. */
const OFTEN_NONE = ['ResourceQuota', 'LimitRange', 'RuntimeClass', 'Deployment', 'ReplicaSet', 'DaemonSet', 'Job'];

/** Saved output of `kubectl get`. A kind that it has none of is unknown, because it may not have been asked for. */
export class SnapshotSource implements Source {
  savedAt?: number;
  private readonly objects = new Map<string, ValueMap[]>();

  constructor(
    private readonly path: string,
    private readonly dumpCommand: string,
  ) {
    for (const document of this.readDocuments()) {
      const list = isMap(document) && Array.isArray(document.items) ? document : undefined;
      for (const item of list ? (list.items as Value[]) : [document]) {
        const kind = kindOf(item, list);
        if (!kind || !isMap(item) || stringAt(item, 'metadata', 'name') === undefined) continue;
        if (!this.objects.has(kind)) this.objects.set(kind, []);
        this.objects.get(kind)!.push(item);
      }
    }
    if (this.objects.size === 0) throw this.unusable('holds no Kubernetes objects');
  }

  async list({ kind, namespace, fields = {} }: Query): Promise<Trimmed[]> {
    const all = this.objects.get(kind) ?? (this.isFull && OFTEN_NONE.includes(kind) ? [] : undefined);
    if (!all) throw this.lacking(RESOURCES[kind].plural);
    const wanted = Object.entries(namespace ? { ...fields, 'metadata.namespace': namespace } : fields);
    return all
      .filter((object) => wanted.every(([field, value]) => fieldOf(object, field) === value))
      .map((object) => trim(kind, object));
  }

  private get isFull(): boolean {
    return ALWAYS_SOME.every((kind) => this.objects.has(kind));
  }

  async listWhole(wanted: Wanted): Promise<Whole[]> {
    const type = 'defining' in wanted ? DEFINITIONS : wanted;
    const all = this.objects.get(qualifiedKind(type.apiVersion, type.kind));
    if (!all) throw this.lacking(type.plural);
    const names = 'names' in wanted ? new Set<Value | undefined>(wanted.names) : undefined;
    return all
      .filter((object) => names?.has(at(object, 'metadata', 'name')) ?? true)
      .map((object) => asCounterpart(type, object))
      .filter(({ apiVersion }) => apiVersion === type.apiVersion);
  }

  async get(kind: LiveKind, name: string, namespace = 'default'): Promise<Whole | undefined> {
    const found = this.objects
      .get(kind)
      ?.find(
        (object) => fieldOf(object, 'metadata.name') === name && fieldOf(object, 'metadata.namespace') === namespace,
      );
    return found && { apiVersion: RESOURCES[kind].apiVersion, kind, ...found };
  }

  /** A dump does not say, and its kubelets may be older than its server. */
  async version(): Promise<undefined> {}

  async follow(query: Query, send: (update: Update) => void): Promise<void> {
    send(await asUpdate(this.list(query)));
  }

  async followWhole(wanted: Wanted, send: (update: Update<Whole>) => void): Promise<void> {
    send(await asUpdate(this.listWhole(wanted)));
  }

  private readDocuments(): Value[] {
    const bytes = this.readBytes();
    if (bytes.length > LIMITS.fileBytes && isJson(decode(bytes.subarray(0, 1024)).text))
      return this.fromJson(() => parseJsonStream(decodeInChunks(bytes)));
    return splitDocuments(decode(bytes).text).map(({ text }) => {
      if (isJson(text)) return this.fromJson(() => JSON.parse(text) as Value);
      const { value, problems, limit } = readDocument(text);
      if (limit) throw this.unusable(`is too large as YAML: ${limit}`);
      if (problems.length > 0) throw this.unusable('is not valid YAML');
      return value;
    });
  }

  private fromJson<Parsed>(parse: () => Parsed): Parsed {
    try {
      return parse();
    } catch {
      throw this.unusable('is not valid JSON, and may have been cut short');
    }
  }

  private readBytes(): Buffer {
    let bytes: Buffer | undefined;
    try {
      const { size, mtime } = statSync(this.path);
      this.savedAt = mtime.getTime();
      if (size <= LIMITS.dumpBytes) bytes = readFileSync(this.path);
    } catch (error) {
      throw this.unusable(`cannot be read (${(error as NodeJS.ErrnoException).code})`);
    }
    if (!bytes) throw this.unusable(`is larger than ${LIMITS.dumpBytes / 2 ** 20} MiB`);
    return bytes;
  }

  private lacking(plural: string): ClusterError {
    const { problem } = this.unusable(`has no ${plural}`);
    return ClusterError.of({ ...problem, notInDump: { dump: basename(this.path), plural } });
  }

  private unusable(fault: string): ClusterError {
    return new ClusterError(
      'bad-snapshot',
      `${basename(this.path)} ${fault}.`,
      `Save a dump with: ${this.dumpCommand}`,
    );
  }
}

function fieldOf(object: ValueMap, field: string): Value | undefined {
  return at(object, ...field.split('.')) ?? (field === 'metadata.namespace' ? 'default' : undefined);
}
