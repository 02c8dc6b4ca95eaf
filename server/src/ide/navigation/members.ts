import { isDeepStrictEqual } from 'node:util';
import { isUnknown } from '../../data';
import type { Build, Member } from '../../model/build';
import type { Files } from '../../model/files';
import { identityOf } from '../../model/identity';
import { FLAWED_DOCUMENT } from '../../model/object';
import type { IdeContext } from '../context';

interface Known {
  recipe: string;
  texts: (string | undefined)[];
  members: Member[];
}

/** By build id. Most edits bring a new survey, but leave most builds as they were. */
const caches = new WeakMap<IdeContext, Map<string, Known>>();

export function membersOf(workspace: IdeContext, build: Build, files: Files): Member[] {
  if (isChart(build)) return templatesOf(workspace, build);
  const cache = caches.get(workspace) ?? new Map<string, Known>();
  caches.set(workspace, cache);
  const { id, recipe, sources } = build;
  const texts = sources.map((uri) => files.text(uri));
  const known = cache.get(id);
  if (known?.recipe === recipe && isDeepStrictEqual(known.texts, texts)) return known.members;
  const members = build.members(files);
  cache.set(id, { recipe, texts, members });
  return members;
}

/** Unlike a chart's own members, these include a template with a computed name, which may still refer to others. */
function templatesOf(workspace: IdeContext, chart: Build): Member[] {
  return [...workspace.files]
    .flatMap(([uri, file]) => (chart.reads(uri) ? file.objects : []))
    .filter(({ host, kind }) => !host && kind !== FLAWED_DOCUMENT)
    .map((object) => {
      const written = identityOf(object.data);
      const identity = isUnknown(written.namespace) ? { ...written, namespace: undefined } : written;
      return { identity, earlier: [identity], declaration: { object, base: [], mount: [] }, changes: [], aims: [] };
    });
}

/** What it lacks, those that build on it may add. */
export function isBuiltOn(build: Build): boolean {
  return build.deployedBy.length > 0 || (build.onlyFor !== undefined && !isChart(build));
}

export function isChart({ entry }: Build): boolean {
  return entry.endsWith('/Chart.yaml');
}
