import { defineRule } from '../../model/rule';
import { faultyMentions } from './shared/cluster-mentions';

export default defineRule({
  id: 'reference/not-deployed',
  severity: 'warning',
  summary: "A custom resource, an annotation or a chart's values name an object that the cluster does not get.",
  explanation: `
The rule compares each name with all that Flux or Argo CD deploys to the same cluster, and needs no chart to be downloaded. It knows
fields such as \`secretKeyRef\`, \`existingClaim\`, \`parentRefs\`, \`targetRefs\` and \`secretStoreRef\`, and the annotations of
cert-manager, ingress-nginx, Reloader and Traefik.

A chart or an operator may make the object, so absence alone is seldom reported. There has to be a sign: a similar name, the same name in
another namespace, or a key or port that the object lacks. A Gateway, a secret store or a Flux object that is only absent is reported
if the cluster's files also install its Flux or Argo CD, and no other repository may add it.`,
  kinds: [],
  reads: 'build',
  checkBuild: { declaration: (planned) => faultyMentions(planned, ({ isAddress }) => !isAddress) },
});
