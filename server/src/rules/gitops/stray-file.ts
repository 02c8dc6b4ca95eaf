import { defineMessages } from '../../model/message';
import { defineRule, reportAt } from '../../model/rule';
import { fileNames } from './shared/file-names';

const say = defineMessages({
  stray:
    'This folder has no kustomization.yaml, so Flux takes every YAML file under it, and stops at {files}: "failed to decode Kubernetes YAML".',
});

export default defineRule({
  id: 'gitops/stray-file',
  severity: 'warning',
  summary: 'A folder that Flux deploys has no kustomization, and holds YAML that is not a manifest.',
  explanation: `
Flux then takes every YAML file under the folder, and stops at a values file or a chart. Add a kustomization.yaml that lists the
manifests, or name the other files in \`.sourceignore\`.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *deployedFolder({ folder, field, strays }) {
      if (strays.length > 0) yield reportAt(field, say.stray({ files: fileNames(strays, folder) }));
    },
  },
});
