import { isMap, mapAt } from '../../data';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'Talos',
  // The documents of a machine configuration. Each release adds kinds, so they are not listed.
  configurationVersions: ['v1alpha1'],
  installer: {
    kind: 'Talos config',
    topKeys: ['machine', 'cluster'],
    recognizes: (data) =>
      (data.version === 'v1alpha1' && isMap(data.machine) && mapAt(data, 'cluster') !== undefined) ||
      // A patch has no version, and often only this.
      mapAt(data, 'cluster', 'proxy', 'extraArgs') !== undefined,
    proxyFlags: { section: ['cluster', 'proxy'], keys: ['extraArgs'], form: 'map' },
    proxyConfig: { kind: 'KubeProxyConfig', at: ['config'] },
  },
});
