import { defineProduct } from '../product';

export default defineProduct({
  name: 'VictoriaMetrics',
  passiveKinds: /^VM(\w*Scrape\w*|Probe|Rule)\./,
  readsMonitors: {
    kinds: ['VMAgent.operator.victoriametrics.com', 'VMAlert.operator.victoriametrics.com'],
    charts: ['victoria-metrics', 'victoria-metrics-k8s-stack', 'victoria-metrics-operator'],
  },
  chartServices: [
    {
      chart: 'victoria-logs-single',
      publisher: /victoriametrics/i,
      services: [{ name: '*-server', ports: [9428], section: 'server' }],
    },
    // Their ports have changed between versions.
    {
      chart: 'victoria-metrics-k8s-stack',
      publisher: /victoriametrics/i,
      services: ['vmsingle', 'vmagent', 'vmalert'].map((section) => ({ name: `${section}-*`, section })),
    },
  ],
});
