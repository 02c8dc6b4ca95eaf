// One source of an Application: a chart, a kustomization or a directory.
import { join, relative, resolve, sep } from 'node:path';
import { globs } from '../../../libraries';
import { fileUri } from '../../../model/uris';
import { childOf, type Traced } from '../../../provenance/traced';
import { placeOf } from '../../../provenance/written';
import { CHART_FILE } from '../../helm/chart';
import { kustomizationIn } from '../../kustomize/kustomization';
import { elsewhere, failing, type Part } from '../declared-build';
import { isSet, itemsAt, mapOf, textAt } from '../fields';
import { directoryPart } from '../parts/directory';
import { overlayPart, type Overlay } from '../parts/overlay';
import { helmPart } from './helm';
import { gitSourceOf, type Setting } from './source-setting';

const TAKEN = /\.(ya?ml|json|jsonnet)$/;

export function sourcePart(source: Traced, setting: Setting): Part {
  const { files, repositories, declaredIn } = setting;
  const [url, version] = [textAt(source, 'repoURL'), textAt(source, 'targetRevision') || '*'];
  const [chart, path] = [childOf(source, 'chart'), childOf(source, 'path')];
  if (childOf(source, 'plugin')) return elsewhere('a plugin renders it');
  if (chart) {
    // Argo CD takes an address with no scheme for a registry's.
    const repository = url.includes('://') ? url : `oci://${url}`;
    return helmPart(source, { repository, name: textAt(chart), version }, chart.from, setting);
  }
  const [, registry, name] = /^(oci:\/\/.+)\/([^/]+)$/.exec(url) ?? [];
  if (registry && name && childOf(source, 'helm'))
    return helmPart(source, { repository: registry, name, version }, childOf(source, 'repoURL')!.from, setting);
  if (!path || registry) return elsewhere('its source is not a git repository');
  if (textAt(path).startsWith('/')) return failing({ cause: 'absolute', field: path });
  const located = repositories.locate(gitSourceOf(source), path, declaredIn);
  if ('unknown' in located) return elsewhere(located.unknown);
  if ('missing' in located) return failing(located.missing);

  const folder = resolve(located.path);
  if (files.exists(fileUri(join(folder, '.argocd-source.yaml')))) return elsewhere('.argocd-source.yaml changes it');
  if (!childOf(source, 'directory')) {
    if (kustomizationIn(files, folder) && !childOf(source, 'helm'))
      return overlayPart(files, { folder, origin: path.from, additions: additionsOf(childOf(source, 'kustomize')) });
    if (files.exists(fileUri(join(folder, CHART_FILE))))
      return helmPart(source, { folder, root: located.root }, path.from, setting);
  }
  return directory(folder, childOf(source, 'directory'), path, setting);
}

function additionsOf(options: Traced | undefined): Overlay['additions'] {
  const [labels, images] = [childOf(options, 'commonLabels'), childOf(options, 'images')];
  const isApart = isSet(options, 'labelWithoutSelector');
  const image = ({ from, content }: Traced): Traced => {
    const [, old, name, newTag, digest] = /^(?:([^=]+)=)?(.+?)(?::([^:/@]+))?(?:@(.+))?$/.exec(String(content)) ?? [];
    const keys = Object.entries({ name: old ?? name, newName: old && name, newTag, digest });
    return mapOf(
      from,
      keys.map(([key, value]) => [key, value ? { from, content: value } : undefined]),
    );
  };
  const label =
    labels &&
    mapOf(labels.from, [
      ['pairs', labels],
      ['includeSelectors', { from: labels.from, content: !isApart }],
      ['includeTemplates', childOf(options, 'labelIncludeTemplates')],
    ]);
  const count = (entry: Traced): Traced =>
    mapOf(entry.from, [
      ['name', childOf(entry, 'name')],
      ['count', { from: (childOf(entry, 'count') ?? entry).from, content: Number(textAt(entry, 'count')) }],
    ]);
  return [
    ...['namePrefix', 'nameSuffix', 'namespace', 'commonAnnotations', 'patches', 'components'].map(
      (key): Overlay['additions'][number] => [key, childOf(options, key)],
    ),
    ['labels', label && { from: label.from, content: [label] }],
    ['images', images && { from: images.from, content: itemsAt(images).map(image) }],
    ['replicas', options && { from: options.from, content: itemsAt(options, 'replicas').map(count) }],
  ];
}

function directory(folder: string, options: Traced | undefined, path: Traced, { files }: Setting): Part {
  // Here a `*` also stands for slashes.
  const matcher = (key: string): ((name: string) => boolean) | undefined =>
    textAt(options, key) ? globs()(textAt(options, key), { bash: true, dot: true }) : undefined;
  const [includes, excludes] = [matcher('include'), matcher('exclude')];
  const paths = [...files.git.listing(folder, () => isSet(options, 'recurse'))].flatMap((entry) => {
    const name = relative(folder, entry.path).replaceAll(sep, '/');
    return !entry.isFolder && (includes?.(name) ?? true) && !excludes?.(name) ? entry.path : [];
  });
  const taken = paths
    .filter((each) => TAKEN.test(each))
    .map(fileUri)
    .filter((uri) => !files.text(uri)?.includes('+argocd:skip-file-rendering'));
  const skipped = paths.filter((each) => !TAKEN.test(each));
  const manifests = taken.filter((uri) => !uri.endsWith('.jsonnet'));
  const omission = { skipped: 'Leadline does not run Jsonnet', place: placeOf(path.from), cause: 'elsewhere' } as const;
  const part = directoryPart(files, manifests, manifests.length < taken.length ? omission : undefined);
  return {
    ...part,
    named: taken.map((uri) => ({ from: path.from, uri })),
    facts: [{ name: 'deployedFolder', data: { by: 'Argo CD', folder, field: path.from, strays: [], skipped, files } }],
  };
}
