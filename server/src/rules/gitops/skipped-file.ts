import { basename, extname } from 'node:path';
import type { Files } from '../../model/files';
import { defineMessages } from '../../model/message';
import { defineRule, reportAt } from '../../model/rule';
import { fileUri } from '../../model/uris';
import { fileNames } from './shared/file-names';

const say = defineMessages({
  byFlux:
    'This folder has no kustomization.yaml, and Flux takes only the files that end in .yaml or .yml, so it does not apply {files}.',
  byArgo: 'Argo CD takes only the files that end in .yaml, .yml or .json, so it does not apply {files}.',
});

export default defineRule({
  id: 'gitops/skipped-file',
  severity: 'warning',
  summary: 'A manifest in a deployed folder is ignored, because its name does not end in .yaml or .yml.',
  explanation: `
In a folder with no kustomization, Flux takes the files that end in \`.yaml\` or \`.yml\`, and Argo CD also those in \`.json\`.
Both silently ignore the others. Rename the file. An ending such as \`.disabled\` or \`.tmpl\` is treated as intentional.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *deployedFolder({ by, folder, field, skipped, files }) {
      const manifests = skipped.filter((path) => isSkippedManifest(files, path));
      if (manifests.length > 0)
        yield reportAt(field, say[by === 'Flux' ? 'byFlux' : 'byArgo']({ files: fileNames(manifests, folder) }));
    },
  },
});

/** No ending, JSON, or a slip of YAML's. Any other, such as `.disabled` or `.tmpl`, is taken to be meant. */
const UNMEANT = /^(|\.|\.json|\.(y[aml]{2,4}|aml) *)$/i;

/** Of a file that the controller does not take. */
function isSkippedManifest(files: Files, path: string): boolean {
  if (!UNMEANT.test(extname(path)) || /^(\.|readme)/i.test(basename(path))) return false;
  const text = files.text(fileUri(path)) ?? '';
  const hasKey = (key: string): boolean => new RegExp(`^(${key}|\\{? {0,4}"${key}"):`, 'm').test(text);
  // A script may hold a manifest too.
  return !text.startsWith('#!') && ['apiVersion', 'kind', 'metadata'].every(hasKey);
}
