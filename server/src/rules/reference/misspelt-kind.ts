import { at, select, stringAt } from '../../data';
import { facts } from '../../ecosystem/all';
import { ROUTE_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { set } from '../../syntax/edit';
import { nearMiss } from '../../near-miss';
import { quote } from '../../model/wording';

/** A reference whose kind the API server does not check, the group that it has by default, and its usual kinds. */
type KindReference = readonly [pattern: string, group: string, kinds: readonly string[]];

const SCALED = ['Deployment', 'StatefulSet', 'ReplicaSet'];
const ROUTE: KindReference[] = [
  ['spec.parentRefs.*', 'gateway.networking.k8s.io', ['Gateway']],
  ['spec.rules.*.backendRefs.*', '', ['Service']],
];
const AUTOSCALER = 'HorizontalPodAutoscaler';

const FIELDS: Record<string, KindReference[]> = {
  [AUTOSCALER]: [['spec.scaleTargetRef', 'apps', SCALED]],
  ...Object.fromEntries(ROUTE_KINDS.map((kind) => [kind, ROUTE])),
  Gateway: [['spec.listeners.*.tls.certificateRefs.*', '', ['Secret']]],
};
for (const { kind, field, group, usualKinds } of facts((product) => product.kindReferences))
  FIELDS[kind] = [...(FIELDS[kind] ?? []), [field, group, usualKinds]];

const say = defineMessages({
  misspelt: 'There is no kind {kind}, so this reference finds nothing{error}. Did you mean {meant}?',
});

export default defineRule({
  id: 'reference/misspelt-kind',
  severity: 'warning',
  summary: "A reference's kind is misspelled, or is in the wrong case.",
  explanation: `
The API server takes any word as the kind of an autoscaler's target, of a route's parent or backend, and of a listener's certificate.
Its controller then finds no such kind: \`Statefulset\` is not \`StatefulSet\`. The same goes for a Certificate's issuer. An autoscaler
does accept a kind that is all in lower case.`,
  kinds: Object.keys(FIELDS),
  reads: 'object',
  *check({ kind, data }) {
    for (const [pattern, usualGroup, kinds] of FIELDS[kind]!)
      for (const { path, value: reference } of select(data, pattern)) {
        const written = stringAt(reference, 'kind') ?? '';
        const group = at(reference, 'group') ?? stringAt(reference, 'apiVersion')?.split('/')[0] ?? usualGroup;
        const meant = group === usualGroup && !kinds.includes(written) ? nearMiss(written, kinds) : undefined;
        if (!meant || (kind === AUTOSCALER && written === meant.toLowerCase())) continue;
        yield {
          path: [...path, 'kind'],
          ...say.misspelt({ kind: quote(written), error: kind === AUTOSCALER ? ': "no matches for kind"' : '', meant }),
          fixes: [{ id: 'change-kind', title: `Change to ${meant}`, edits: [set([...path, 'kind'], meant)] }],
        };
      }
  },
});
