import { ok, startControlPlane } from '../cluster/support/control-plane';
import { fullSizedNode } from '../cluster/support/nodes';
import { inTurns, median, row, wallTime } from './measure';

const NODES = 5000;
const PODS = 30_000;
const POD_NODES = 1000;

/** All in one namespace, which is the worst case: the preview reads the namespaces of the node's pods. */
function pod(index) {
  const app = `app-${Math.floor(index / 3)}`;
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name: `pod-${index}`,
      labels: { app },
      ownerReferences: [{ apiVersion: 'apps/v1', kind: 'StatefulSet', name: app, uid: app, controller: true }],
    },
    spec: {
      nodeName: fullSizedNode(index % POD_NODES).metadata.name,
      containers: [{ name: 'main', image: 'busybox' }],
    },
  };
}

export async function benchCluster() {
  const cluster = await startControlPlane();
  async function create(count, make) {
    for (let done = 0; done < count; done += 500)
      await Promise.all(Array.from({ length: 500 }, (_, index) => ok(cluster.api.create(make(done + index)))));
  }
  const leadline =
    (...args) =>
    () =>
      wallTime(process.execPath, ['dist/cli.js', ...args, '--format', 'json', '--kubeconfig', cluster.kubeconfig]);
  const kubectl = (resource) => () =>
    wallTime('kubectl', [
      'get',
      resource,
      '-o',
      'json',
      '--kubeconfig',
      cluster.kubeconfig,
      '--cache-dir',
      cluster.directory,
    ]);
  try {
    await create(NODES, fullSizedNode);
    row(
      'Listing 5,000 full-sized nodes, beside `kubectl get nodes -o json`',
      ...(await inTurns(3, leadline('nodes'), kubectl('nodes'))).map(median),
      'ms',
      1,
    );
    await create(PODS, pod);
    row(
      'A drain preview among 30,000 pods, beside `kubectl get pods -o json`',
      ...(await inTurns(3, leadline('drain', 'node-00000'), kubectl('pods'))).map(median),
      'ms',
    );
  } finally {
    await cluster.stop();
  }
}
