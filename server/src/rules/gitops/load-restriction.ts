import { dirname } from 'node:path';
import { defineMessages } from '../../model/message';
import { defineRule, reportAt } from '../../model/rule';
import { fileUri, isWithin } from '../../model/uris';
import { quote } from '../../model/wording';

const say = defineMessages({
  outside:
    '{name} is outside the folder of this kustomization, so Argo CD fails: "security; file … is not in or below …". Give the file a kustomization of its own and list that folder, or add "--load-restrictor LoadRestrictionsNone" to kustomize.buildOptions in argocd-cm.',
});

export default defineRule({
  id: 'gitops/load-restriction',
  severity: 'warning',
  summary: 'A kustomization that Argo CD builds reads a file outside its own folder.',
  explanation: `
Kustomize takes folders from anywhere, but files only from the kustomization's folder and below. Flux lifts that restriction, and
Argo CD does not by default. The rule is quiet if a file of the repository lifts it in Argo CD's \`kustomize.buildOptions\`.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *restrictedOverlay({ files, layers }) {
      const { disk } = files;
      for (const layer of layers)
        for (const { name, path, entry } of layer.mentions) {
          if (isWithin(path, dirname(layer.path)) || isWithin(disk.realPath(path), disk.realPath(dirname(layer.path))))
            continue;
          if (files.isOutside(fileUri(path)) || !files.exists(fileUri(path)) || disk.isFolder(path)) continue;
          yield reportAt(entry, say.outside({ name: quote(name) }));
        }
    },
  },
});
