import type { Fact } from '../../../model/build';
import { childOf } from '../../../provenance/traced';
import type { Declaration } from '../declaration';
import { elsewhere, type DeclaredBuild, type Follower } from '../declared-build';
import type { Generated } from '../facts';
import { entriesAt, filesIn, isSet, itemsAt, mergeMaps, textAt } from '../fields';
import { unfollowed } from '../unfollowed';
import { declaredBuildOf } from './application';
import { MOST_APPLICATIONS, parametersOf, type Generating } from './generators';
import { unfilledIn } from './placeholders';
import { filledIn } from './templates';

export const followApplicationSet: Follower = (declaration, surroundings) => {
  const spec = childOf(declaration.fields, 'spec');
  const shared = childOf(spec, 'template');
  if (!shared) return [];
  const isGoTemplate = isSet(spec, 'goTemplate');
  const isStrict = itemsAt(spec, 'goTemplateOptions').some((option) => textAt(option) === 'missingkey=error');
  const isPatched = childOf(spec, 'templatePatch') !== undefined;
  const declaredIn = declaration.written.object.origin.uri;
  const generating: Generating = { ...surroundings, isGoTemplate, declaredIn, facts: [] };
  const made: Generated[] = [];

  const declaredBuilds: DeclaredBuild[] = itemsAt(spec, 'generators').flatMap((generator) => {
    const own = entriesAt(generator).flatMap(([, settings]) => childOf(settings, 'template') ?? []);
    const template = own.reduce(mergeMaps, shared);
    const siblings = parametersOf(generator, generating);
    return siblings.flatMap((parameters) => {
      const generated = { application: filledIn(template, parameters, isGoTemplate), parameters };
      const filling = { parameters, siblings, isGoTemplate, isStrict };
      const unfilled = unfilledIn(template, filling);
      const data = { ...generated, ...filling, template, unfilled, isPatched, earlier: [...made] };
      made.push(generated);
      return declaredBuildOf(generated.application, declaration, surroundings).map((declaredBuild): DeclaredBuild => ({
        ...declaredBuild,
        inputs: filesIn(parameters),
        isPartial: isPatched,
        facts: [...(declaredBuild.facts ?? []), { name: 'generatedApplication', data }],
        // Whatever else is wrong with it may only follow from that.
        ...(unfilled.length > 0 && { obstacle: 'a placeholder in it is not filled in', application: undefined }),
      }));
    });
  });
  if (generating.isCutShort)
    declaredBuilds.push(
      unfollowed(
        declaration,
        `only the first ${MOST_APPLICATIONS} Applications of a generator are checked, so split it`,
      ),
    );
  return withFacts(declaredBuilds, generating.facts, declaration);
};

/** A generator's facts belong to no one Application, and there may be none. */
function withFacts(
  declaredBuilds: DeclaredBuild[],
  facts: Fact[],
  { identity, cluster }: Declaration,
): DeclaredBuild[] {
  if (facts.length === 0) return declaredBuilds;
  const { kind, name } = identity;
  const parts = [elsewhere('it makes no Application')];
  const [first = { kind, name, parts, destination: cluster, delivery: { by: 'Argo CD' } }, ...rest] = declaredBuilds;
  return [{ ...first, facts: [...(first.facts ?? []), ...facts] }, ...rest];
}
