import { POD_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { describe } from '../../model/object';
import { defineRule } from '../../model/rule';
import { set } from '../../syntax/edit';
import { isFinal } from '../../graph/deployed';
import { looksWhole } from '../../predictions/pods';
import { podPorts, servicePorts, servicesOver, targetNumber } from '../ports';
import { quote } from '../../model/wording';
import { isConfiguredFor, probesOf } from './shared/listening';

/** Ports that people assume. A port for health checks alone is rarely one of them. */
const ASSUMED = [80, 443, 3000, 5000, 8000, 8080];

const say = defineMessages({
  unserved:
    'The kubelet probes port {port} of the pod, which serves on {served}{hint}. Unless it also listens there, the probe fails.',
});

export default defineRule({
  id: 'network/probe-port',
  severity: 'warning',
  summary: "A probe asks the Service's port, or another that its pod does not serve.",
  explanation: `
The kubelet probes the pod itself, so the probe is refused, and the pod is never ready or keeps restarting. The number must
be nowhere among the pod's ports, arguments, environment or ConfigMaps, and a Service must send its traffic to another.
It is a warning if the number is that Service's own \`port\`, or a web port such as 80 where the pod declares one other.`,
  kinds: POD_KINDS,
  reads: 'scope',
  *check(workload, { scope }) {
    const declared = podPorts(workload).map(({ number }) => number);
    if (declared.length === 0 || declared.some((number) => typeof number !== 'number')) return;
    const strays = probesOf(workload).filter(({ value }) => typeof value === 'number' && !declared.includes(value));
    if (strays.length === 0 || !isFinal(workload) || !looksWhole(workload)) return;
    const ports = servicesOver(workload, scope).flatMap((service) =>
      servicePorts(service).map((port) => ({ ...port, service, target: targetNumber(port.target, workload) })),
    );
    for (const number of new Set(strays.map(({ value }) => value as number))) {
      if (ports.some(({ target }) => target === number)) continue;
      const served = ports.filter(({ target }) => declared.includes(target));
      const confused = served.find((port) => port.number === number);
      const port = confused ?? (declared.length === 1 && ASSUMED.includes(number) ? served[0] : undefined);
      if (!port || isConfiguredFor(workload, number, scope)) continue;
      const paths = strays.filter(({ value }) => value === number).map(({ path }) => path);
      yield {
        path: paths[0],
        ...say.unserved({
          port: number,
          served: quote(port.target),
          hint: confused ? `: ${number} is the port of ${describe(port.service)}` : '',
        }),
        related: [{ object: port.service, path: port.path, message: "The Service's port" }],
        fixes: [
          {
            id: 'probe-served-port',
            title: `Probe port ${quote(port.target)}`,
            edits: paths.map((path) => set(path, port.target!)),
          },
        ],
      };
    }
  },
});
