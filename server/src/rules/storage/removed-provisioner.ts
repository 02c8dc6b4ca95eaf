import { stringAt } from '../../data';
import { IN_TREE_PLUGINS, NON_PROVISIONING } from '../../kubernetes/storage/classes';
import { sourcesOf } from '../../kubernetes/storage/volumes';
import { set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { CLASS, VOLUME } from '../../predictions/storage/claims';

const say = defineMessages({
  sourceRemoved:
    'The {source} plugin was removed in 1.{removed}, so no pod can mount this volume on 1.{version}. Use a CSI driver.',
  cannotProvision:
    '{name} cannot provision volumes. Claims of this class stay Pending unless a volume is made by hand.',
  mayBeRemoved:
    '{name} was removed in 1.{removed}. If this cluster runs 1.{removed} or later, claims of this class stay Pending with "no volume plugin matched name". Use a CSI driver.',
  needsDriver: 'From 1.{removed}, {name} works only where the CSI driver {driver} is installed.',
  removed:
    '{name} was removed in 1.{removed}. On 1.{version}, claims of this class stay Pending with "no volume plugin matched name". Use a CSI driver.',
});

export default defineRule({
  id: 'storage/removed-provisioner',
  severity: 'error',
  summary: 'A class or volume uses an in-tree plugin that the target version no longer has.',
  explanation: `
The API server still accepts these names. rbd, cephfs, glusterfs, storageos, quobyte, flocker and scaleio are gone, and
their claims stay Pending with \`no volume plugin matched name\`. The cloud plugins are redirected to a CSI driver and
work only where it is installed, which is an info. nfs, local-volume and host-path have never provisioned.
A class in kubectl's output may be from an older cluster, so it gets a warning under the default version.

A class's provisioner cannot be changed, and a CSI driver takes other parameters, so write a new class.`,
  kinds: [CLASS, VOLUME],
  reads: 'object',
  checksPartial: true,
  *check({ kind, data, printed }, { version, versionAssumed }) {
    if (kind === VOLUME) {
      for (const source of sourcesOf(data)) {
        const plugin = [...IN_TREE_PLUGINS.values()].find((candidate) => candidate.source === source);
        if (!plugin || plugin.driver || version < plugin.removed!) continue;
        yield {
          path: ['spec', source],
          key: true,
          ...say.sourceRemoved({ source, removed: plugin.removed!, version }),
        };
      }
      return;
    }
    const path = ['provisioner'];
    const name = stringAt(data, ...path) ?? '';
    if (NON_PROVISIONING.includes(name)) {
      const fixes = [
        {
          id: 'declare-static',
          title: 'Declare the class as static: kubernetes.io/no-provisioner (recreate the class)',
          edits: [set(path, 'kubernetes.io/no-provisioner')],
        },
      ];
      yield {
        path,
        severity: 'warning',
        ...say.cannotProvision({ name }),
        fixes,
      };
    }
    const { removed = Infinity, driver } = IN_TREE_PLUGINS.get(name) ?? {};
    if (version < removed) return;
    if (!driver && printed && versionAssumed) {
      yield {
        path,
        severity: 'warning',
        ...say.mayBeRemoved({ name, removed }),
      };
      return;
    }
    yield driver
      ? {
          path,
          severity: 'info',
          ...say.needsDriver({ removed, name, driver }),
        }
      : {
          path,
          ...say.removed({ name, removed, version }),
        };
  },
});
