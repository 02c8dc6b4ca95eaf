import { at } from '../data';
import type { Workspace } from './workspace';
import { locateSpot } from '../findings/places';
import { addToList } from '../kubernetes/label-indexes';
import type { FileObject } from '../model/file-object';
import { mayShareNamespace } from '../model/object';
import { isFileUri } from '../model/uris';
import { claimsIn } from '../predictions/storage/claims';

interface Declaration {
  namespace?: string;
  object: FileObject;
}

/** By kind and by the name that each is deployed under. */
function declarationsIn(workspace: Workspace): Map<string, Declaration[]> {
  const found = new Map<string, Declaration[]>();
  function add({ kind, name, namespace }: Pick<FileObject, 'kind' | 'name' | 'namespace'>, object: FileObject): void {
    addToList(found, `${kind} ${name}`, { namespace, object });
    if (kind !== 'StatefulSet') return;
    for (const claim of claimsIn({ ...object, name }).flatMap(({ instances }) => instances))
      addToList(found, `PersistentVolumeClaim ${claim.name}`, { namespace, object });
  }
  const files = workspace.view.snapshot();
  for (const build of workspace.builds.all.filter(({ onlyFor }) => !onlyFor)) {
    for (const { identity, declaration } of build.members(files)) add(identity, declaration.object);
    const rendering = workspace.renders.latest(build.id)?.rendering;
    for (const rendered of workspace.files.get(build.id)?.objects ?? []) {
      const source = rendering && 'provenance' in rendering ? rendering.provenance.sourceOf(rendered) : undefined;
      if (source) add(rendered, source);
    }
  }
  for (const [uri, { objects }] of workspace.files)
    for (const object of isFileUri(uri) ? objects : []) {
      // A dump holds what runs, and declares nothing.
      const isDeclared = !object.partial && !object.printed && !at(object.data, 'metadata', 'uid');
      if (isDeclared) add(object, object);
    }
  return found;
}

/** Where is the first of these objects that is declared in a namespace? */
export interface DeclarationQuestion {
  candidates: readonly { kind: string; name: string }[];
  namespace?: string;
}

export interface DeclarationPlace {
  uri: string;
  /** From 1. */
  line: number;
}

export function findDeclarations(
  workspace: Workspace,
  questions: readonly DeclarationQuestion[],
): (DeclarationPlace | undefined)[] {
  const declarations = declarationsIn(workspace);
  return questions.map(({ candidates, namespace: wanted }) => {
    const fitting = candidates
      .flatMap(({ kind, name }) => declarations.get(`${kind} ${name}`) ?? [])
      .filter(({ namespace }) => mayShareNamespace(namespace, wanted));
    const { object } = fitting.find(({ namespace }) => namespace !== undefined) ?? fitting[0] ?? {};
    const lines = object && workspace.files.get(object.origin.uri)?.lines;
    if (!object || !lines) return undefined;
    const { line } = lines.position(locateSpot(object, { path: ['metadata', 'name'] }).start);
    return { uri: object.origin.uri, line: line + 1 };
  });
}
