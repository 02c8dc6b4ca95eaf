import { at, select, type Path } from '../../data';
import { POD_KINDS, podSpecPath } from '../../kubernetes/kinds';
import { meantNodeLabel } from '../../kubernetes/scheduling/well-known-labels';
import { defineMessages } from '../../model/message';
import { defineRule, type Report } from '../../model/rule';
import { quote } from '../../model/wording';
import { renameKey, set } from '../../syntax/edit';

const VALUES = [
  'affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.*.matchExpressions.*.key',
  'affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.*.preference.matchExpressions.*.key',
  'affinity.*.requiredDuringSchedulingIgnoredDuringExecution.*.topologyKey',
  'affinity.*.preferredDuringSchedulingIgnoredDuringExecution.*.podAffinityTerm.topologyKey',
  'topologySpreadConstraints.*.topologyKey',
];

const say = defineMessages({
  misspelt: 'Kubernetes gives nodes no label {key}. Did you mean {meant}?',
});

export default defineRule({
  id: 'schedule/misspelt-label',
  severity: 'warning',
  summary: 'A pod chooses nodes by a near miss of a label that Kubernetes gives them.',
  explanation: `
The API server takes any key in a \`nodeSelector\`, an affinity or a \`topologyKey\`. If no node has the label, the pod stays
Pending, or the constraint has no effect. Leadline knows the labels for host name, architecture, operating system, instance type,
region and zone.`,
  kinds: POD_KINDS,
  reads: 'object',
  checksPartial: true,
  *check({ kind, data, origin }) {
    if (origin.type === 'live') return;
    const spec = podSpecPath(kind);
    for (const { path, value } of select(data, 'nodeSelector.*', spec)) {
      const meant = value !== null && meantNodeLabel(String(path.at(-1)));
      if (meant && at(data, ...path.with(-1, meant)) === undefined) yield reportOf(path, path.at(-1), meant, true);
    }
    for (const { path, value } of VALUES.flatMap((pattern) => select(data, pattern, spec))) {
      const meant = typeof value === 'string' && meantNodeLabel(value);
      if (meant) yield reportOf(path, value, meant, false);
    }
  },
});

function reportOf(path: Path, written: string | number | undefined, meant: string, key: boolean): Report {
  const edits = [key ? renameKey(path, meant) : set(path, meant)];
  const fixes = [{ id: `use:${meant}`, title: `Change to ${meant}`, edits }];
  return { path, key, ...say.misspelt({ key: quote(written), meant }), fixes };
}
