import { at, stringAt } from '../../data';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'Dragonfly',
  source: 'https://github.com/dragonflydb/dragonfly-operator',
  operands: [
    {
      kind: 'Dragonfly.dragonflydb.io',
      hasAllServices: true,
      makes(data) {
        const name = stringAt(data, 'spec', 'serviceSpec', 'name') ?? stringAt(data, 'metadata', 'name') ?? '';
        return [{ kind: 'Service', name, ports: at(data, 'spec', 'memcachedPort') ? undefined : [6379] }];
      },
    },
  ],
});
