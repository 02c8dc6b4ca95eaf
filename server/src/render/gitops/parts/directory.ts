// Files that are applied as they are written.
import type { Output } from '../../../model/build';
import type { FileObject } from '../../../model/file-object';
import type { Files } from '../../../model/files';
import { FLAWED_DOCUMENT } from '../../../model/object';
import { nameOf } from '../../../model/uris';
import { resourcesIn } from '../../kustomize/simulated-build';
import { skipForOutside } from '../../outside';
import { documentsOf, membersAsWritten, objectsOf } from '../../sources';
import { asDeployed } from '../deployed';
import type { Part } from '../declared-build';

export function directoryPart(files: Files, uris: readonly string[], omission?: Output['omission']): Part {
  return {
    sources: uris,
    recipe: [uris, omission],
    deployed: uris.flatMap((uri) => resourcesIn(files, uri)).map(asDeployed),
    members: (now) => membersAsWritten(now, uris),
    render: async (request) => {
      const outside = uris.find((uri) => request.files.isOutside(uri));
      return { ...joined(request.files, uris), omission: outside ? skipForOutside(nameOf(outside)) : omission };
    },
  };
}

function joined(files: Files, uris: readonly string[]): Output {
  const sources = new Map<string, FileObject[]>();
  const texts = uris.flatMap((uri) =>
    documentsOf(files, uri).flatMap(({ piece }) => {
      const objects = objectsOf(files, uri).filter((object) => object.piece.offset === piece.offset);
      // A slip has its finding in its own file.
      if (objects.some(({ kind, host }) => kind === FLAWED_DOCUMENT && !host) || !/kind"?:/.test(piece.text)) return [];
      sources.set(piece.text.trim(), objects);
      return piece.text.endsWith('\n') ? piece.text : `${piece.text}\n`;
    }),
  );
  const sourceOf = ({ piece, ordinal }: FileObject): FileObject | undefined =>
    sources.get(piece.text.trim())?.[ordinal];
  return {
    text: texts.join('---\n'),
    provenance: {
      sourceOf,
      land(rendered, path) {
        const object = sourceOf(rendered);
        return object && { object, path, exact: true, isSoleSource: true };
      },
    },
  };
}
