import { unknownEdgesIn } from '../findings/unknown-edges';
import type { Relation } from '../kubernetes/references';
import { displayPath } from './results';
import { secretsOf } from './secrets';
import type { Workspace } from './workspace';

/** A name or selector that got no finding because its edge is unknown. Lines and columns count from 1. */
export interface UnknownResult {
  file: string;
  line: number;
  column: number;
  relation: Relation;
  asks: string;
  /** Why it is unknown, for programs. `message` says it to people. */
  reason: string;
  message: string;
  builds: string[];
}

export function unknownsIn(workspace: Workspace, uris: readonly string[]): UnknownResult[] {
  const edges = unknownEdgesIn(workspace.engine, uris, (uri) => workspace.rendersOf(uri));
  return edges.flatMap(({ place, relation, asks, reason, builds }) => {
    const position = workspace.files.get(place.uri)?.lines.position(place.start);
    if (!position) return [];
    const { redact } = secretsOf(workspace).about(place.uri, { ...place, related: [] });
    return {
      file: displayPath(place.uri),
      line: position.line + 1,
      column: position.character + 1,
      relation,
      asks: redact(asks),
      reason: reason.code,
      message: redact(reason.message),
      builds,
    };
  });
}
