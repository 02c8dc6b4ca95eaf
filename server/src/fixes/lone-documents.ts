import { CheckedFile } from '../engine/checked-file';
import { Computation } from '../engine/dependencies';
import type { Engine } from '../engine/engine';
import type { ObjectScope } from '../engine/queries';
import type { ScopeAssignment } from '../engine/scope-assignment';
import { contextFor } from '../engine/verdict';
import { ownFindings } from '../findings/file-findings';
import type { FileObject } from '../model/file-object';
import type { Finding } from '../model/finding';
import { certainDefinition } from '../predictions/api/definitions';
import type { SchemaOfKind } from './outline';

export interface LoneDocument {
  text: string;
  objects: FileObject[];
  findings: Finding[];
}

/**
 * Checks a document with nothing beside it but the workspace's CRDs. That costs as much as the document is long, however
 * large its file and the workspace are.
 */
export class LoneDocuments {
  private readonly scopes: ScopeAssignment;
  private readonly prepared = new Set<ObjectScope>();

  constructor(private readonly engine: Engine) {
    this.scopes = engine.scopes.emptyCopy();
  }

  /** Reads a text as the file at `uri` is read. */
  check(uri: string, text: string): LoneDocument {
    const { files, host } = this.engine;
    const { reading, content } = files.get(uri)!;
    const file = new CheckedFile(reading, this.scopeOf(uri), () => {});
    file.setContent({ ...content, text });
    try {
      // A rule that is turned off still knows of an error.
      const settings = { ...host.settingsOf(uri), levelOf: () => undefined };
      return { text, objects: file.objects, findings: [...ownFindings(file, settings, host.checking)] };
    } finally {
      file.setContent({ text: '', refusal: 'gone' });
    }
  }

  schemasFor(uri: string): SchemaOfKind {
    return (apiVersion, kind) => {
      const reader = new Computation(() => {});
      const context = contextFor(this.scopeOf(uri), this.engine.host.settingsOf(uri), reader, uri);
      const schema = certainDefinition(apiVersion, kind, context)?.schema;
      reader.release();
      return schema;
    };
  }

  private scopeOf(uri: string): ObjectScope {
    const { scope } = this.scopes.assign(uri);
    if (!this.prepared.has(scope)) {
      this.prepared.add(scope);
      for (const { definitions } of this.engine.files.values()) scope.replaceDefinitions([], definitions);
    }
    return scope;
  }
}
