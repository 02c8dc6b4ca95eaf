import { defineProduct } from '../product';

const GROUP = 'monitoring.coreos.com';
export const SERVICE_MONITOR = `ServiceMonitor.${GROUP}`;
export const POD_MONITOR = `PodMonitor.${GROUP}`;

/** The kinds that select monitors and rules. */
export const SERVER_KINDS = ['Prometheus', 'PrometheusAgent', 'ThanosRuler'].map((kind) => `${kind}.${GROUP}`);

/** How the names of a server's two selectors for each kind begin. */
export const SELECTOR_PREFIXES: Record<string, string> = {
  [SERVICE_MONITOR]: 'serviceMonitor',
  [POD_MONITOR]: 'podMonitor',
  [`Probe.${GROUP}`]: 'probe',
  [`ScrapeConfig.${GROUP}`]: 'scrapeConfig',
  [`PrometheusRule.${GROUP}`]: 'rule',
};

export default defineProduct({
  name: 'Prometheus Operator',
  passiveKinds: /^(ServiceMonitor|PodMonitor|PrometheusRule|Probe|ScrapeConfig|AlertmanagerConfig)\./,
});
