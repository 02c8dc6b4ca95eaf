import { stringAt } from '../../data';
import { defineMessages } from '../../model/message';
import { mayShareNamespace } from '../../model/object';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { beside } from '../../graph/deployed';

const ACCOUNT = 'ServiceAccount';

const say = defineMessages({
  dryRun:
    'Flux tries this Pod in a dry run before it makes the ServiceAccount {name}. Unless that exists already, nothing is applied: "error looking up service account".',
});

export default defineRule({
  id: 'gitops/pod-before-account',
  severity: 'warning',
  summary: 'A Flux Kustomization deploys a bare Pod together with its ServiceAccount.',
  explanation: `
Flux tries every object in a dry run before it applies any. The API server refuses a Pod whose ServiceAccount does not exist, so
on a fresh cluster neither is ever made. This often comes with the test pods in the output of \`helm template\`.

Leave the Pod out, make it a Job, or deploy the account from a Kustomization that this one \`dependsOn\`.`,
  kinds: ['Pod'],
  reads: 'scope',
  live: [ACCOUNT],
  *check(pod, { scope }) {
    const { by, release } = pod.origin.delivery ?? {};
    const path = ['spec', 'serviceAccountName'];
    const name = stringAt(pod.data, ...path);
    if (by !== 'Flux' || release !== undefined || !name || name === 'default') return;
    const isItsOwn = ({ namespace }: { namespace?: string }): boolean => mayShareNamespace(namespace, pod.namespace);
    const account = beside(pod, ACCOUNT, scope, name).find(isItsOwn);
    if (!account || scope.inCluster(ACCOUNT, name).some(isItsOwn)) return;
    yield {
      path,
      ...say.dryRun({ name: quote(name) }),
      related: [{ object: account, path: ['metadata', 'name'], message: 'Applied in the same step' }],
    };
  },
});
