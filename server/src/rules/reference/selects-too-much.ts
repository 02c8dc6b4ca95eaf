import { at, hasUnknown, mapAt } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { podPath } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule } from '../../model/rule';
import { set } from '../../syntax/edit';
import { isFinal } from '../../graph/deployed';
import { containersOf, looksWhole, podLabels } from '../../predictions/pods';
import { backendsOf, podPorts, servicePorts } from '../ports';
import { quote } from '../../model/wording';

const SELECTOR = ['spec', 'selector'];

const say = defineMessages({
  strayPods:
    'Besides {server}, this selects the pods of {stray}, which have no port {port}. The connections that are sent to them fail.',
});

export default defineRule({
  id: 'reference/selects-too-much',
  severity: 'warning',
  summary: 'A Service also selects the pods of a workload that does not serve its port.',
  explanation: `
Every ready pod that matches is an endpoint of a numeric \`targetPort\`, so a share of the connections is refused. This often
happens when a worker, a cache or a Job gets the same labels as the server. A named \`targetPort\` leaves out the pods that
lack it. A Job gets an info, because its pods do not last, and so does a workload that may only have left its port undeclared.`,
  kinds: ['Service'],
  reads: 'scope',
  live: LIVE_WORKLOADS,
  *check(service, { scope }) {
    const backends =
      isFinal(service) && at(service.data, 'spec', 'clusterIP') !== 'None' ? backendsOf(service, scope) : [];
    if (backends.length < 2 || !backends.every(looksWhole)) return;
    const ports = servicePorts(service);
    const serves = (workload: KubeObject): boolean =>
      podPorts(workload).some(
        ({ number, name }) => hasUnknown(number) || ports.some(({ target }) => target === number || target === name),
      );
    const server = backends.find(serves);
    const port = server && ports.find(({ target }) => podPorts(server).some(({ number }) => number === target));
    const stray = backends.find((other) => other.name !== server?.name && !serves(other));
    if (!server || !port || !stray) return;

    const [labels, others] = [podLabels(server), podLabels(stray)];
    const stable = mapAt(server.data, 'spec', 'selector', 'matchLabels') ?? {};
    const key = [...Object.keys(stable), ...Object.keys(labels)].find((each) => labels[each] !== others[each]);
    const name = podPorts(server).find(({ number }) => number === port.target)!.name;
    const mayServe = podPorts(stray).length === 0 && programOf(stray) === programOf(server);
    yield {
      path: SELECTOR,
      key: true,
      severity: stray.kind.endsWith('Job') || stray.kind === 'Pod' || mayServe ? 'info' : 'warning',
      ...say.strayPods({ server: describe(server), stray: describe(stray), port: quote(port.target) }),
      related: [{ object: stray, path: [...podPath(stray.kind), 'metadata', 'labels'], message: 'Their labels' }],
      fixes: [
        ...(key
          ? [
              {
                id: 'narrow-selector',
                title: `Also select ${key}: ${quote(labels[key])}`,
                edits: [set([...SELECTOR, key], labels[key]!)],
              },
            ]
          : []),
        ...(name && ports.length === 1
          ? [
              {
                id: 'target-by-name',
                title: `Target the port by its name, ${quote(name)}`,
                edits: [set([...port.path, 'targetPort'], name)],
              },
            ]
          : []),
      ],
    };
  },
});

/** What its pods run, whatever the version. */
function programOf(workload: KubeObject): string {
  return JSON.stringify(
    containersOf(workload).map(({ value }) => [
      String(at(value, 'image')).split(/[:@]/)[0],
      at(value, 'command'),
      at(value, 'args'),
    ]),
  );
}
