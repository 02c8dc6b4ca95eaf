import { defineProduct } from '../product';

export default defineProduct({
  name: 'Prometheus Operator',
  passiveKinds: /^(ServiceMonitor|PodMonitor|PrometheusRule|Probe|ScrapeConfig|AlertmanagerConfig)\./,
});
