import { defineProduct } from '../product';

export default defineProduct({
  name: 'Grafana',
  passiveKinds: /^GrafanaDashboard\./,
  readsMonitors: {
    kinds: ['GrafanaAgent.monitoring.grafana.com', 'MetricsInstance.monitoring.grafana.com'],
    charts: ['alloy', 'alloy-operator', 'k8s-monitoring', 'grafana-agent', 'grafana-agent-operator'],
  },
});
