import { defineMessages } from '../../model/message';
import { defineRule, reportAt, type BuildReport } from '../../model/rule';
import { childOf, type Traced } from '../../provenance/traced';
import type { Declaration } from '../../render/gitops/declaration';
import type { Deployed } from '../../render/gitops/deployed';
import { itemsAt, textAt } from '../../render/gitops/fields';
import { isJudged } from './shared/flux-references';

const say = defineMessages({
  cycle: 'These wait for each other, so none of them starts: {names}.',
});

export default defineRule({
  id: 'gitops/dependency-cycle',
  severity: 'error',
  summary: 'Flux objects wait for each other.',
  explanation: `
Each stays not ready until the next one is, so none is ever applied. Remove one of the \`dependsOn\` entries.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    declaration: (followed) => (isJudged(followed) ? cyclesFrom(followed.declaration) : []),
  },
});

function cyclesFrom({ identity, fields, cluster }: Declaration): BuildReport[] {
  const awaited = (reference: Traced, namespace: string | undefined): Deployed | undefined =>
    cluster.named(identity.kind, textAt(reference, 'name'), textAt(reference, 'namespace') || namespace)[0];
  const seen = new Set<Deployed>();
  function wayBack(object: Deployed | undefined): string[] | undefined {
    if (!object || seen.has(object)) return undefined;
    const { name, namespace } = object.identity;
    if (name === identity.name && namespace === identity.namespace) return [name];
    seen.add(object);
    for (const reference of itemsAt(object.fields(), 'spec', 'dependsOn')) {
      const rest = wayBack(awaited(reference, namespace));
      if (rest) return [name, ...rest];
    }
    return undefined;
  }
  return itemsAt(fields, 'spec', 'dependsOn').flatMap((reference) => {
    const names = wayBack(awaited(reference, identity.namespace));
    if (!names) return [];
    return reportAt(childOf(reference, 'name')!.from, say.cycle({ names: [identity.name, ...names].join(' → ') }));
  });
}
