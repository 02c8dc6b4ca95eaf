import { at } from '../../data';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'Nextcloud',
  source: 'https://github.com/nextcloud/helm',
  knownChart: {
    name: 'nextcloud',
    majors: [3, 9],
    switches: [
      {
        ignored: ['externalDatabase', 'mariadb', 'postgresql'].map((database) => `${database}.enabled`),
        key: 'internalDatabase.enabled',
        needs: false,
        // Other charts of this name have no `nextcloud.host`.
        when: (values) => at(values, 'nextcloud', 'host') !== undefined,
      },
    ],
  },
  chartServices: [
    {
      chart: 'nextcloud',
      publisher: /nextcloud\.github\.io|ghcr\.io\/nextcloud/,
      services: [{ name: '*', ports: [8080], section: 'service' }],
    },
  ],
});
