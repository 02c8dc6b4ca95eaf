import { defineProduct } from '../product';

export default defineProduct({
  name: 'OpenTelemetry',
  injects: { containers: ['otc-container'] },
  readsMonitors: {
    kinds: ['OpenTelemetryCollector.opentelemetry.io', 'TargetAllocator.opentelemetry.io'],
    charts: ['opentelemetry-kube-stack'],
  },
});
