// One source of an Application: a chart, a kustomization or a directory.
import { join, resolve } from 'node:path';
import { isUnknown } from '../../../data';
import { fileUri, nameOf } from '../../../model/uris';
import { childOf, type Traced } from '../../../provenance/traced';
import { CHART_FILE } from '../../helm/chart';
import { elsewhere, unlocated, failing, type Part } from '../declared-build';
import { textAt } from '../fields';
import { filesPart } from './directory';
import { helmPart } from './helm';
import { kustomizePart } from './kustomize';
import { refused } from './refusals';
import { gitSourceOf, type Setting } from './source-setting';
import { overridden, overrideFilesOf, typeOfFolder, typesOf, withoutEmptySections } from './source-type';
import type { LocalChart } from './values-files';

const BY_PLUGIN = 'a plugin renders it';

export function sourcePart(written: Traced, setting: Setting): Part {
  const { repositories, declaredIn } = setting;
  const source = withoutEmptySections(written);
  const [url, version] = [textAt(source, 'repoURL'), textAt(source, 'targetRevision') || '*'];
  const [chart, path] = ['chart', 'path'].map((key) => (textAt(source, key) ? childOf(source, key) : undefined));
  const clash = severalTypes(source);
  if (clash) return clash;
  if (childOf(source, 'plugin')) return pluginPart(source, path, setting);
  if (chart) {
    // Argo CD takes an address with no scheme for a registry's.
    const repository = url.includes('://') ? url : `oci://${url}`;
    return helmPart(source, { repository, name: textAt(chart), version }, chart.from, setting);
  }
  const [, registry, name] = /^(oci:\/\/.+)\/([^/]+)$/.exec(url) ?? [];
  if (registry && name && childOf(written, 'helm'))
    return helmPart(source, { repository: registry, name, version }, childOf(source, 'repoURL')!.from, setting);
  if (!path || registry) return elsewhere('its source is not a git repository');
  if (textAt(path).startsWith('/')) return failing({ cause: 'absolute', field: path });
  const located = repositories.locate(gitSourceOf(source), path, declaredIn);
  if ('unknown' in located) return unlocated(located, childOf(source, 'targetRevision') ?? path);
  if ('missing' in located) return failing(located.missing);

  const folder = resolve(located.path);
  const overrides = overrideFilesOf(setting.files, folder, setting.name);
  const part = folderPart(written, overrides, { folder, root: located.root }, setting);
  return { ...part, inputs: [...(part.inputs ?? []), ...overrides] };
}

function severalTypes(source: Traced): Part | undefined {
  const types = typesOf(source);
  return types.length > 1 ? refused('severalTypes', childOf(source, types.at(-1)!)!, types.join(' and ')) : undefined;
}

function folderPart(written: Traced, overrides: readonly string[], where: LocalChart, setting: Setting): Part {
  const [{ files }, { folder }, path] = [setting, where, childOf(written, 'path')!];

  const lacking = (...args: Parameters<typeof refused>): Part =>
    gitSourceOf(written).isPinned ? elsewhere('its revision may have other files than these') : refused(...args);
  if (!files.disk.isFolder(folder) && files.text(fileUri(folder)) !== undefined) return lacking('notFolder', path);
  let source = withoutEmptySections(written);
  for (const uri of overrides) {
    if (files.isOutside(uri)) return elsewhere(`${nameOf(uri)} leads out of the repository`);
    const next = overridden(source, files, uri);
    if (!next) return refused('badOverride', path, nameOf(uri));
    source = next;
  }
  const clash = severalTypes(source);
  if (clash) return clash;
  if (isUnknown(setting.name) && files.disk.entriesOf(folder).some(({ name }) => name.startsWith('.argocd-source-')))
    setting.gaps.push('its name, which chooses the .argocd-source file, cannot be told');

  const found = typeOfFolder(files, folder);
  const [type = found] = typesOf(source);
  if (setting.hasSources && typesOf(written).some((each) => each !== type))
    setting.gaps.push('versions of Argo CD differ on an empty helm, kustomize or directory in sources. Remove it');
  if (type === 'plugin') return elsewhere(BY_PLUGIN);
  if (type === 'directory') return filesPart(folder, childOf(source, type), path, setting);
  if (type === 'kustomize')
    return found === type ? kustomizePart(source, folder, setting) : lacking('noKustomization', childOf(source, type)!);
  return files.exists(fileUri(join(folder, CHART_FILE)))
    ? helmPart(source, where, path.from, setting)
    : lacking('noChart', childOf(source, type)!);
}

/** It is not rendered, but the names in its chart's values can still be compared with those beside them. */
function pluginPart(source: Traced, path: Traced | undefined, setting: Setting): Part {
  const part = elsewhere(BY_PLUGIN);
  const located = path && setting.repositories.locate(gitSourceOf(source), path, setting.declaredIn);
  if (!located || !('path' in located) || !setting.files.exists(fileUri(join(located.path, CHART_FILE)))) return part;
  const { releases } = helmPart(source, { folder: resolve(located.path), root: located.root }, path.from, setting);
  return { ...part, releases, isByPlugin: true };
}
