import { basename, dirname, join, relative, sep } from 'node:path';
import { addToList } from '../../kubernetes/label-indexes';
import { perObject } from '../../model/caching';
import type { Files } from '../../model/files';
import { defineMessages } from '../../model/message';
import { defineRule, reportAt } from '../../model/rule';
import { fileUri, isInside, nameOf, pathOf } from '../../model/uris';
import { quote } from '../../model/wording';
import { setting } from '../../provenance/written';
import type { Followed } from '../../render/gitops/declared-build';
import { fileOf } from '../../render/gitops/deployed';
import { KUSTOMIZATION_FILES, kustomizationIn, readLayer, type Layer } from '../../render/kustomize/kustomization';
import { objectsOf } from '../../render/sources';
import { insert } from '../../syntax/edit';

/** With this many folders listed alike, the list is meant to have them all. */
const SEVERAL = 3;
const DECLARATION = /^(Kustomization\.kustomize\.toolkit|HelmRelease\.helm\.toolkit|Application(Set)?\.argoproj)\./;

const say = defineMessages({
  unlisted:
    'This list has every folder beside it but {folder}, and nothing else deploys that one. Add it, or name it in a comment.',
});

export default defineRule({
  id: 'kustomize/unlisted-folder',
  severity: 'warning',
  summary: 'A kustomization of Flux or Argo CD objects lists all of its folders but one.',
  explanation: `
A new application does nothing until its folder is added to \`resources\`. The rule reports a folder if at least three others are
listed in the same way, such as \`./web\` or \`./web/ks.yaml\`, and it is the only one that is left out. The folder must hold a Flux or
Argo CD object, and nothing else may deploy any of its files. To leave a folder out on purpose, name it in a comment.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *declaration({ declaredBuild, surroundings: { files }, all }) {
      for (const uri of kustomizationsOf(all).get(declaredBuild) ?? []) {
        if (!files.exists(uri)) continue;
        const layer = readLayer(files, pathOf(uri));
        const left = leftOut(files, layer);
        if (!left || isDeployed(fileUri(left.folder), all)) continue;
        const list = setting(layer.written!, 'resources');
        yield reportAt(list, {
          key: true,
          ...say.unlisted({ folder: quote(basename(left.folder)) }),
          fixes: [
            {
              id: `add:${left.entry}`,
              title: `Add ${left.entry}`,
              edits: [insert([...list.path, left.index], left.entry)],
            },
          ],
        });
      }
    },
  },
});

/** Those that it builds, or that it is applied with. Each is given to the first build that has it. */
const kustomizationsOf = perObject((all: readonly Followed[]) => {
  const [byBuild, seen] = [new Map<object, string[]>(), new Set<string>()];
  for (const { declaration, declaredBuild } of all)
    for (const uri of [declaration, ...declaredBuild.parts].flatMap(({ inputs = [] }) => inputs)) {
      if (!seen.has(uri) && KUSTOMIZATION_FILES.includes(nameOf(uri))) addToList(byBuild, declaredBuild, uri);
      seen.add(uri);
    }
  return byBuild;
});

function leftOut(files: Files, layer: Layer): { folder: string; entry: string; index: number } | undefined {
  if (!layer.written || layer.isComponent || layer.hasHiddenPaths) return undefined;
  const home = dirname(layer.path);
  // By what follows the folder's name.
  const alike = new Map<string, Layer['mentions']>();
  for (const mention of layer.mentions) {
    const [first, ...rest] = relative(home, mention.path).split(sep);
    if (mention.entry.path[0] === 'resources' && first !== '..' && files.disk.isFolder(join(home, first!)))
      addToList(alike, rest.join('/'), mention);
  }
  const [rest, listed] = [...alike].find(([, mentions]) => mentions.length >= SEVERAL) ?? [];
  if (rest === undefined || !listed) return undefined;
  const words = new Set(files.text(fileUri(layer.path))?.match(/[\w.+@-]*\w/g));
  const entryIn = (folder: string): string | undefined =>
    kustomizationIn(files, join(folder, rest)) ?? [join(folder, rest)].find((path) => files.disk.isFile(path));
  const [folder, ...more] = files.disk
    .entriesOf(home)
    .filter((child) => child.isDirectory() && !words.has(child.name))
    .map(({ name }) => join(home, name))
    .filter((child) => entryIn(child) && !files.git.isIgnored(child));
  if (!folder || more.length > 0 || !declares(files, entryIn(folder)!)) return undefined;
  const last = listed.at(-1)!;
  const entry = [...(last.name.startsWith('./') ? ['.'] : []), basename(folder), ...(rest ? [rest] : [])].join('/');
  return { folder, entry, index: Number(last.entry.path[1]) + 1 };
}

/** Other folders are often applied by hand, or are parts for other overlays. */
function declares(files: Files, path: string): boolean {
  const layer = KUSTOMIZATION_FILES.includes(basename(path)) ? readLayer(files, path) : undefined;
  return (
    !layer?.isComponent &&
    (layer?.resources ?? [path]).some((each) =>
      objectsOf(files, fileUri(each)).some(({ kind }) => DECLARATION.test(kind)),
    )
  );
}

const readings = perObject((all: readonly Followed[]) =>
  all.map(({ declaration, declaredBuild, start }) => ({
    start,
    sources: [fileOf(declaration), ...declaredBuild.parts.flatMap(({ sources }) => sources)],
  })),
);

/** What starts in the folder itself is only followed because nothing deploys it. */
const isDeployed = (folder: string, all: readonly Followed[]): boolean =>
  readings(all).some(({ start, sources }) => !isInside(start, folder) && sources.some((uri) => isInside(uri, folder)));
