import type { Build } from '../model/build';
import { nameOf } from '../model/uris';
import { membersAsWritten } from './sources';

/** The files of one folder that no renderer reads, as `kubectl apply -f` takes them. */
export function plainFolder(folder: string, sources: readonly string[]): Build {
  return {
    id: folder,
    entry: folder,
    label: nameOf(folder),
    deployedBy: [],
    isComplete: false,
    sources,
    within: sources,
    reads: (uri) => sources.includes(uri),
    recipe: '',
    members: (files) => membersAsWritten(files, sources),
  };
}
