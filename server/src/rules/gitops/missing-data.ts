import { at, isUnknown, select, stringAt } from '../../data';
import { defineMessages } from '../../model/message';
import { describe } from '../../model/object';
import { defineRule } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { nearMiss } from '../../near-miss';
import { set } from '../../syntax/edit';
import { knownKeys } from '../../graph/names/keys';
import { missingObjects } from './shared/data-sources';

const DEFAULT_KEY = 'values.yaml';

const say = defineMessages({
  missingKey: '{source} has no key {key}{byDefault}, so {effect}. It has {keys}.',
});

export default defineRule({
  id: 'gitops/missing-data',
  severity: 'warning',
  summary: 'A ConfigMap, Secret or key that Flux should read variables or values from is not there.',
  explanation: `
Flux looks for the objects of \`substituteFrom\` and \`valuesFrom\` only in the namespace of the Kustomization or HelmRelease,
and fails without them. One that is only missing from the files may be made by hand. It is reported if the cluster gets one in another
namespace, of the other kind, or under a similar name. What every root Kustomization needs has to be applied before Flux can
deploy anything, so a copy that Flux deploys to another namespace is no sign of a mistake.

A \`valuesFrom\` entry reads the key \`values.yaml\` unless \`valuesKey\` names another. With \`optional: true\` Flux goes on
without the object or the key, so only a typo is reported.`,
  kinds: ['HelmRelease.helm.toolkit.fluxcd.io'],
  reads: 'scope',
  *check({ data, namespace }, { scope }) {
    for (const { path, value: entry } of select(data, 'spec.valuesFrom.*')) {
      const [kind = '', name = '', written] = ['kind', 'name', 'valuesKey'].map((field) => stringAt(entry, field));
      const key = written ?? DEFAULT_KEY;
      const found = /^(ConfigMap|Secret)$/.test(kind) ? knownKeys({ kind, name, namespace }, scope) : undefined;
      if (!found || found.keys.includes(key) || isUnknown(key)) continue;
      const isOptional = at(entry, 'optional') === true;
      const slip = nearMiss(key, found.keys);
      if (isOptional && !slip) continue;
      const meant = slip ?? (found.keys.length === 1 ? found.keys[0] : undefined);
      const effect = isOptional ? 'Flux goes on without these values' : 'the release fails';
      yield {
        path: [...path, written ? 'valuesKey' : 'name'],
        ...say.missingKey({
          source: describe(found.sources[0]!),
          key: quote(key),
          byDefault: written ? '' : ', which Flux reads by default',
          effect,
          keys: listed(found.keys.map(quote)),
        }),
        related: [{ object: found.sources[0]!, path: ['metadata', 'name'], message: `The ${kind}` }],
        fixes: meant
          ? [{ id: 'set-key', title: `Read the key ${quote(meant)}`, edits: [set([...path, 'valuesKey'], meant)] }]
          : [],
      };
    }
  },
  checkBuild: {
    declaration: missingObjects,
  },
});
