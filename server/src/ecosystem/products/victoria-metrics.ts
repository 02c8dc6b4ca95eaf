import { defineProduct } from '../product';

export default defineProduct({
  name: 'VictoriaMetrics',
  readsMonitors: {
    kinds: ['VMAgent.operator.victoriametrics.com', 'VMAlert.operator.victoriametrics.com'],
    charts: ['victoria-metrics', 'victoria-metrics-k8s-stack', 'victoria-metrics-operator'],
  },
});
