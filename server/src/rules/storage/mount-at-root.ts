import { select } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { containersOf } from '../../predictions/pods';

const say = defineMessages({
  coversImage:
    'This mountPath covers the whole image, so the container cannot start: "mountpoint … is on the top of rootfs". Mount the volume in a folder.',
});

export default defineRule({
  id: 'storage/mount-at-root',
  severity: 'warning',
  summary: "A volume is mounted at the root of a container's file system.",
  explanation: `
The API server takes the pod, and the container does not start: the runtime refuses the mount, or the volume hides the image's
own files. Mount it in a folder, or mount one file of it with \`subPath\`.`,
  kinds: POD_KINDS,
  reads: 'object',
  *check(workload) {
    for (const container of containersOf(workload))
      for (const { path, value } of select(workload.data, 'volumeMounts.*.mountPath', container.path))
        if (typeof value === 'string' && /^(\/\.?)+$/.test(value))
          yield {
            path,
            ...say.coversImage(),
          };
  },
});
