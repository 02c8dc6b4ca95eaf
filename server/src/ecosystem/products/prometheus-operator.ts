import { at } from '../../data';
import { inGroup } from '../constraint';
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

const MONITORS = inGroup(GROUP, 'ServiceMonitor', 'PodMonitor', 'Probe', 'ScrapeConfig');
const ENDPOINTS = ['spec', 'spec.endpoints.*', 'spec.podMetricsEndpoints.*'];
const RULES = `PrometheusRule.${GROUP}`;
const RULE = 'spec.groups.*.rules.*';
const DROPPED = 'the operator rejects the whole object';

export default defineProduct({
  name: 'Prometheus Operator',
  services: ['prometheus', 'alertmanager', 'prometheus-agent', 'thanos-ruler'].map((name) => `${name}-operated`),
  passiveKinds: /^(ServiceMonitor|PodMonitor|PrometheusRule|Probe|ScrapeConfig|AlertmanagerConfig)\./,
  constraints: [
    { kinds: MONITORS, at: ENDPOINTS, ordered: ['scrapeTimeout', 'interval'], orEqual: true, outcome: DROPPED },
    {
      kinds: inGroup(GROUP, 'ScrapeConfig', 'Prometheus', 'PrometheusAgent'),
      at: ['spec'],
      ordered: ['scrapeTimeout', 'scrapeInterval'],
      orEqual: true,
      outcome: DROPPED,
    },
    {
      kinds: [...MONITORS, RULES],
      at: [
        ...ENDPOINTS.flatMap((endpoint) =>
          ['interval', 'scrapeInterval', 'scrapeTimeout'].map((key) => `${endpoint}.${key}`),
        ),
        'spec.groups.*.interval',
        `${RULE}.for`,
      ],
      form: {
        pattern: /^(0|(\d+y)?(\d+w)?(\d+d)?(\d+h)?(\d+m)?(\d+s)?(\d+ms)?)$/,
        name: 'a duration in whole units, such as 1m30s',
      },
      outcome: 'the API server refuses the object',
    },
    {
      kinds: MONITORS,
      at: ENDPOINTS.flatMap((endpoint) => [`${endpoint}.relabelings.*`, `${endpoint}.metricRelabelings.*`]),
      when: (step) => /^(replace|hashmod|lowercase|uppercase)$/i.test(String(at(step, 'action'))),
      requires: 'targetLabel',
      outcome: DROPPED,
    },
    { kinds: [RULES], at: ['spec.groups'], uniqueBy: 'name', outcome: DROPPED },
    { kinds: [RULES], at: [RULE], requires: 'expr', outcome: DROPPED },
    { kinds: [RULES], at: [RULE], when: (rule) => !at(rule, 'record'), requires: 'alert', outcome: DROPPED },
    { kinds: [RULES], at: [RULE], excludes: ['alert', 'record'], outcome: DROPPED },
    { kinds: [RULES], at: [RULE], excludes: ['annotations', 'record'], outcome: DROPPED },
  ],
  chartServices: [
    {
      chart: 'kube-prometheus-stack',
      publisher: /prometheus-community/,
      longest: 26,
      services: [
        { name: '*-prometheus', ports: [9090, 8080], section: 'prometheus' },
        { name: '*-alertmanager', ports: [9093, 8080], section: 'alertmanager' },
      ],
    },
    {
      chart: 'prometheus-blackbox-exporter',
      publisher: /prometheus-community/,
      services: [{ name: '*', ports: [9115] }],
    },
  ],
});
