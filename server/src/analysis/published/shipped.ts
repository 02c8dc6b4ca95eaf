// Reads what scripts/definitions.mjs wrote. A group's file is parsed when one of its kinds is first met.
import { join } from 'node:path';
import { at, type Value } from '../../data';
import { LOCAL_DISK } from '../../files/local-disk';
import { publishedDefinition, type KindName, type PublishedDefinition } from '../../kubernetes/api/custom/published';
import { once } from '../../libraries';
import { groupOf } from '../../predictions/api/own-apis';
import { readSchemaFile } from './schema-file';

const FACTS = { source: 'that comes with Leadline', hasDefaults: false, isShipped: true };

export class ShippedDefinitions {
  private readonly groups = new Map<string, Value>();

  constructor(private readonly folder: string | undefined) {}

  readonly kinds = once((): KindName[] =>
    ((this.read('index') ?? []) as string[]).map((key) => {
      const [apiVersion = '', kind = ''] = key.split(' ');
      return { apiVersion, kind };
    }),
  );

  definition(name: KindName): PublishedDefinition | undefined {
    const { apiVersion, kind } = name;
    if (!this.kinds().some((known) => known.apiVersion === apiVersion && known.kind === kind)) return undefined;
    const group = groupOf(apiVersion);
    const document = this.groups.get(group) ?? this.read(group) ?? {};
    this.groups.set(group, document);
    const root = at(document, 'kinds', `${apiVersion} ${kind}`);
    return root ? publishedDefinition(name, FACTS, document, root) : undefined;
  }

  private read(name: string): Value | undefined {
    return this.folder === undefined ? undefined : readSchemaFile(LOCAL_DISK, join(this.folder, `${name}.json`));
  }
}
