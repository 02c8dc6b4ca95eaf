import { at, stringAt } from '../../data';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'Grafana',
  passiveKinds: /^Grafana(Dashboard|Datasource|Folder)\./,
  readsMonitors: {
    kinds: ['GrafanaAgent.monitoring.grafana.com', 'MetricsInstance.monitoring.grafana.com'],
    charts: ['alloy', 'alloy-operator', 'k8s-monitoring', 'grafana-agent', 'grafana-agent-operator'],
  },
  chartServices: [
    {
      chart: 'grafana',
      publisher: /grafana(-community)?(\.github\.io|\/helm-charts)/,
      services: [{ name: '*', ports: [80] }],
    },
    {
      chart: 'loki',
      publisher: /grafana(-community)?(\.github\.io|\/helm-charts)/,
      services: [{ name: '*-gateway', ports: [80], section: 'gateway' }],
    },
  ],
  operands: [
    {
      kind: 'Grafana.grafana.integreatly.org',
      makes(data) {
        const isUsual = !at(data, 'spec', 'service') && !at(data, 'spec', 'config', 'server', 'http_port');
        const name = `${stringAt(data, 'metadata', 'name')}-service`;
        return at(data, 'spec', 'external') ? [] : [{ kind: 'Service', name, ports: isUsual ? [3000] : undefined }];
      },
    },
  ],
});
